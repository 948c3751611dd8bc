"""`scripts/run` on a machine with only these Pythons. Each is a stand-in that notes what it is asked to do."""

import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT

_PYTHON = """#!/bin/sh
case "$1 $2 $3" in
-c*) exec {real} -c "import sys; sys.version_info = (3, {minor}, 0); $2" ;;
"-m venv"*) rm -rf "$4"; mkdir -p "$4/bin"; cp "$0" "$4/bin/python" ;;
"-m pip install") exit {pip_fails} ;;
*manage.py*) echo "Serving on 3.{minor}" ;;
esac
"""


class Machine:
    def __init__(self, folder):
        self.bin, self.clone = folder / "bin", folder / "clone"
        shutil.copytree(ROOT / "scripts", self.clone / "scripts")
        for name in ("pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.clone)
        self.bin.mkdir()
        for program in ("cat", "cmp", "cp", "dirname", "mkdir", "rm"):
            (self.bin / program).symlink_to(shutil.which(program))

    def add(self, name, minor, pip_fails=0):
        (self.bin / name).write_text(_PYTHON.format(real=sys.executable, minor=minor, pip_fails=pip_fails))
        (self.bin / name).chmod(0o755)

    def run(self):
        done = subprocess.run(self.clone / "scripts/run", env={"PATH": self.bin}, capture_output=True, text=True)
        return done.stdout + done.stderr


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize("minor", [11, 12, 13, 14, 15])
def test_a_python_known_only_by_its_version_is_found(machine, minor):
    machine.add("python3", 9)
    assert "needs Python 3.11 to 3.15" in machine.run()
    machine.add(f"python3.{minor}", minor)
    assert f"Serving on 3.{minor}" in machine.run()
    assert machine.run() == f"Serving on 3.{minor}\n"


def test_a_failed_install_is_made_again_with_the_python_that_has_been_added_since(machine):
    machine.add("python3", 16, pip_fails=1)
    said = machine.run()
    assert "Installing failed" in said and "Serving" not in said
    machine.add("python3.14", 14)
    assert "Serving on 3.14" in machine.run()
