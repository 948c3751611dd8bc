import subprocess
import sys
import tomllib
from itertools import product
from urllib.parse import unquote

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import canonicalize_name, parse_wheel_filename

from tests.servers import ROOT

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]


def linux(machine):
    platforms = [f"manylinux{kind}_{machine}" for kind in ("1", "2014", *(f"_2_{glibc}" for glibc in range(5, 29)))]
    return platforms, {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": machine}


def macos(machine):
    platforms = list(mac_platforms((13, 0), machine))
    return platforms, {"sys_platform": "darwin", "platform_system": "Darwin", "platform_machine": machine}


_WINDOWS = {"sys_platform": "win32", "platform_system": "Windows", "platform_machine": "AMD64", "os_name": "nt"}
# By uv's name for it: the platforms of the wheels that it takes, and what a requirement's marker sees.
SYSTEMS = {
    "x86_64-manylinux_2_28": linux("x86_64"),
    "aarch64-manylinux_2_28": linux("aarch64"),
    "x86_64-apple-darwin": macos("x86_64"),
    "aarch64-apple-darwin": macos("arm64"),
    "x86_64-pc-windows-msvc": (["win_amd64"], _WINDOWS),
}


def pins(text):
    """(name, version) of each. A package may have one version for older Pythons, and another for newer."""
    lines = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    return {(canonicalize_name(line.name), str(line.specifier).removeprefix("==")) for line in lines}


PINNED = pins((ROOT / "constraints.txt").read_text())


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        versions = [version for name, version in PINNED if name == canonicalize_name(needed.name)]
        assert any(version in needed.specifier for version in versions), needed


def test_the_lock_of_the_linters_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


def resolved(*arguments):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, (arguments, done.stderr)
    return done.stdout


@pytest.mark.journey  # it asks the package index
def test_every_pin_has_a_wheel_for_every_python_and_system_that_needs_it():
    listed = resolved(
        "constraints.txt", "--no-deps", "--universal", "--python-version", "3.11", "--format", "pylock.toml"
    )
    packages, missing = tomllib.loads(listed)["packages"], []
    assert {(each["name"], each["version"]) for each in packages} == PINNED
    for python, (system, (platforms, markers)) in product(PYTHONS, SYSTEMS.items()):
        version, abi = tuple(map(int, python.split("."))), f"cp{python.replace('.', '')}"
        tags = {*cpython_tags(version, [abi], platforms), *compatible_tags(version, abi, platforms)}
        computer = markers | {"python_version": python, "python_full_version": f"{python}.0"}
        for each in packages:
            needed = "marker" not in each or Marker(each["marker"]).evaluate(computer)
            files = [unquote(wheel["url"].rpartition("/")[2]) for wheel in each.get("wheels", [])]
            if needed and not any(tags & parse_wheel_filename(file)[3] for file in files):
                missing.append((each["name"], python, system))
    assert missing == []


@pytest.mark.journey
@pytest.mark.slow  # some indexes say what a package needs only by sending its whole wheel
@pytest.mark.parametrize("python", PYTHONS)
def test_the_project_resolves_to_the_pins_alone_on_every_system(python):
    for system in SYSTEMS:
        wanted = ["pyproject.toml", "--extra", "dev", "--constraint", "constraints.txt", "--only-binary", ":all:"]
        found = pins(resolved(*wanted, "--python-version", python, "--python-platform", system))
        assert len(found) > 50 and found - PINNED == set(), system
