import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = [
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"),
]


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


@pytest.mark.journey  # it asks the package index
@pytest.mark.parametrize("python", PYTHONS)
def test_the_pins_install_from_wheels_on_linux_macos_and_windows(python):
    for system in SYSTEMS:
        command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "dev"]
        command += ["--constraint", "constraints.txt", "--only-binary", ":all:", "--no-header", "--no-annotate"]
        command += ["--python-version", python, "--python-platform", system, "--quiet"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, (system, done.stderr)
        assert len(pins(done.stdout)) > 50 and pins(done.stdout) - PINNED == set(), system
