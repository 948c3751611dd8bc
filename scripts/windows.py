"""Build the zip for Windows, with Python and everything else inside: `python -m scripts.windows FILE.zip`.

It runs on any system that has micromamba, which fetches conda-forge's Python.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from league.languages import CODES

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.11"  # 3.13 crashes the Wine that tests the zip
FOLDER = "Newmarket League"

LAUNCHER = """@echo off
title Newmarket League
if not exist "%~dp0{program}\\python.exe" (
  echo Unpack the zip first: right-click it, choose "Extract All", and double-click this file in the new folder.
  pause
  exit /b 1
)
set "PATH=%~dp0{program};%~dp0{program}\\Library\\bin;%PATH%"
if "%~1"=="" (
  echo Starting. Keep this window open while you use Newmarket League.
  "%~dp0{program}\\python.exe" -I -m league serve --open
  if errorlevel 1 pause
) else (
  "%~dp0{program}\\python.exe" -I -m league %*
)
"""

_PUBLIC_DOMAIN = ("blessing", "Unlicense", "LicenseRef-Public-Domain")  # SQLite, and the time zones

# What only a compiler, a debugger or a desktop program needs. A laptop has no PostgreSQL, so its driver goes too.
_UNUSED = [
    *["conda-meta", "bin", "etc", "include", "libs", "share", "Scripts", "Tools", "**/*.pdb", "**/__pycache__"],
    *["Library/include", "Library/lib", "Library/share", "Library/bin/*.exe", "Library/bin/t[ck]*.dll"],
    *["Lib/test", "Lib/idlelib", "Lib/tkinter", "Lib/turtledemo", "Lib/ensurepip", "DLLs/_tkinter.pyd"],
    *["Lib/site-packages/bin", "Lib/site-packages/psycopg_binary*", "Lib/site-packages/numpy/**/tests"],
    "Lib/site-packages/*.dist-info/direct_url.json",
]


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "program"
        _run("micromamba", "create", "--quiet", "--yes", "--platform", "win-64", "--prefix", program,
             "--override-channels", "--channel", "conda-forge", f"python={PYTHON}")  # fmt: skip
        for linux_pip in (program / "lib").glob("python3*"):
            shutil.rmtree(linux_pip)
        # Unlike pip, uv chooses dependencies and pins for the system that is named, not the one that it runs on.
        _uv("build", "--wheel", "--out-dir", scratch)
        _uv("pip", "install", "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON,
            "--python", sys.executable, "--only-binary", ":all:", "--constraint", "constraints.txt",
            "--link-mode", "copy", "--target", program / "Lib/site-packages", *Path(scratch).glob("*.whl"))  # fmt: skip
        _add_notices(program)
        _prune(program)
        _pack(program, target)


def _run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True, cwd=ROOT)


def _uv(*arguments: object) -> None:
    _run(sys.executable, "-m", "uv", "--quiet", *arguments)


def _add_notices(program: Path) -> None:
    """Python brings OpenSSL, libffi, Microsoft's runtime and more, each on its own terms. A wheel carries its own."""
    lines = ["These come with Python. The notices of the Python packages are in Lib\\site-packages\\*.dist-info.", ""]
    for record in sorted((program / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text("utf-8"))
        texts = Path(package["extracted_package_dir"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, program / "licences" / package["name"])
        elif package["files"] and package["license"] not in _PUBLIC_DOMAIN:
            sys.exit(f"{package['name']} comes without the text of its licence, {package['license']}.")
        lines.append(f"{package['name']} {package['version']}: {package['license']}")
    (program / "licences/README.txt").write_text("\n".join(lines) + "\n", "utf-8", newline="\r\n")


def _prune(program: Path) -> None:
    """Windows unpacks slowly, file by file."""
    unused = [path for pattern in _UNUSED for path in program.glob(pattern)]
    spoken = {code.partition("-")[0] for code in CODES}
    for package in ("django", "rest_framework"):
        catalogues = (program / "Lib/site-packages" / package).glob("**/locale/*/LC_MESSAGES")
        unused += [path for path in catalogues if path.parent.name.split("_")[0] not in spoken]
    for path in unused:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _pack(program: Path, target: Path) -> None:
    """Each build has a folder of its own, so that one unpacked over another never mixes with it."""
    files = sorted(path for path in program.rglob("*") if path.is_file())
    records = b"".join(path.read_bytes() for path in files if path.name in ("RECORD", "python.exe"))
    name = f"program-{hashlib.sha256(records).hexdigest()[:6]}"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(f"{FOLDER}/{FOLDER}.cmd", LAUNCHER.format(program=name).replace("\n", "\r\n"))
        archive.write(ROOT / "LICENSE", f"{FOLDER}/LICENSE.txt")
        for path in files:
            archive.write(path, f"{FOLDER}/{name}/{path.relative_to(program).as_posix()}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build(Path(sys.argv[1]).resolve())
