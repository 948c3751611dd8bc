"""An upgrade and a restore, killed at their worst moments."""

import signal

import pytest

from tests import released
from tests.released import contents

# The program kills itself as that function is called for the so-manyeth time.
_KILLED = """
import itertools, os, pkgutil
from django.core.management import call_command
owner, name = pkgutil.resolve_name({owner!r}), {name!r}
real, calls = getattr(owner, name), itertools.count(1)
def dying(*args, **more):
    if {counts} and next(calls) == {call}:
        os.kill(os.getpid(), 9)
    return real(*args, **more)
setattr(owner, name, dying)
call_command(*{command!r})
"""


def kill(club, command, function, call=1, counts="True"):
    owner, _dot, name = function.rpartition(".")
    code = _KILLED.format(owner=owner, name=name, call=call, counts=counts, command=list(map(str, command)))
    done = club.run("shell", "--no-imports", "--command", f"exec({code!r}, {{}})", check=False)
    assert done.returncode == -signal.SIGKILL, done.stderr


def test_an_upgrade_that_is_killed_again_and_again_keeps_one_copy_which_is_the_old_releases(any_club, tmp_path):
    released.install(any_club)
    (any_club.folder / "data").mkdir(exist_ok=True)
    noting = "django.db.migrations.executor.MigrationExecutor.record_migration"
    count = "from django.db.migrations.recorder import MigrationRecorder as R; print(R.Migration.objects.count())"
    for _time in range(3):  # each gets through one migration, and dies between the next and the note of it
        kill(any_club, ["upgrade"], noting, call=2, counts="args[0].connection.alias == 'default'")
    assert int(any_club.shell(count)) == len(contents(released.BACKUP, tmp_path)["migrations"]) + 3
    assert "matches balance" in any_club.run("audit").stdout
    (saved,) = any_club.folder.glob("data/backups/*-before-upgrade.zip")
    assert contents(saved, tmp_path / "saved") == contents(released.BACKUP, tmp_path / "released")
    assert released.differences(released.recorded()["api"], released.answers_of(any_club)["api"]) == []


@pytest.mark.parametrize(
    ("function", "damaged"),
    [("league.backups.writing.is_intact", False), ("league.backups.recovery._swap_files", True)],
    ids=["saving the club first", "replacing a damaged one"],
)
def test_the_next_command_removes_what_a_killed_restore_left(laptop_club, tmp_path, function, damaged):
    data = laptop_club.folder / "data"

    def copies():
        return {path for path in data.rglob("*") if path.is_file() and path.stat().st_size > 4000} - {
            *data.glob("club.sqlite3*")
        }

    laptop_club.run("token", "ann")
    laptop_club.run("backup", tmp_path / "club.zip")
    if damaged:
        (data / "club.sqlite3").write_bytes(b"x" * 5000)
    kill(laptop_club, ["restore", tmp_path / "club.zip", "--replace"], function)
    (data / "tmpabc.upload.zip").write_bytes((tmp_path / "club.zip").read_bytes())  # as from the browser
    assert len(copies()) >= 3
    laptop_club.run("audit", check=not damaged)
    assert copies() == set()
