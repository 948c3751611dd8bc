"""The `newmarket` command, which is also manage.py."""

import gc
import io
import os
import sys
from contextlib import nullcontext
from importlib import import_module

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line, get_commands
from django.core.management import load_command_class as load
from django.db import DatabaseError

from engine.errors import Refusal
from league import VERSION
from league.project.folder import data_folder

# `serve` and `restore` upgrade once they know that the database is whole; on a server, `worker` leaves that to `serve`.
_NO_UPGRADE_FIRST = {"serve", "restore", "worker", "upgrade", "clubs"}
# These need no club, so they start without Django's apps, which take most of a second.
_STANDALONE = {"simulate": "tables", "verify": "tables", "forecast": "league", "seat": "league"}


def main() -> None:
    arguments = sys.argv[1:]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts a thread for each core, which we never use
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # players' names, whatever the console's code page
    if arguments in (["--version"], ["version"]):
        print(f"Newmarket League {VERSION}")
        return
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        _use_demo_folder()
    try:
        _run(arguments)
    except (Refusal, CommandError, ImproperlyConfigured) as refusal:
        sys.exit(str(refusal))
    except DatabaseError as error:
        sys.exit(f"The database can't be used: {' '.join(str(error).split())}")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def _run(arguments: list[str]) -> None:
    if arguments and (package := _STANDALONE.get(arguments[0])):
        load(package, arguments[0]).run_from_argv(["newmarket", *arguments])
        return
    gc.disable()  # loading makes many objects and no garbage, and looking for some would take a fifth of the start
    import_module("league.project.celery").app.set_current()
    django.setup()
    gc.freeze()
    gc.set_threshold(50_000)  # by default, collecting takes up to a third of the time that ranks a large club
    gc.enable()
    ours = {name: package for name, package in get_commands().items() if package.split(".")[0] in ("league", "tables")}
    if arguments in ([], ["--help"], ["-h"]):
        print(_help(ours))
        return
    if arguments[0] == "clubs" and not settings.HOSTING:
        raise CommandError("There is one club here. `clubs` is for a host of many, which NEWMARKET_HOSTING turns on.")
    with import_module("league.hosting.command_line").club_for(arguments) if settings.HOSTING else nullcontext():
        _run_command(arguments, ours)


def _run_command(arguments: list[str], ours: dict[str, str]) -> None:
    if arguments[0] in ours.keys() - _NO_UPGRADE_FIRST and not {"-h", "--help"} & set(arguments):
        call_command("upgrade")
    if arguments[0] in ours and load(ours[arguments[0]], arguments[0]).requires_system_checks:
        arguments = [arguments[0], "--skip-checks", *arguments[1:]]  # they test our code, and load every page to do so
    execute_from_command_line(["newmarket", *arguments])


def _help(commands: dict[str, str]) -> str:
    names = sorted(commands, key=lambda name: (name != "serve", name))
    lines = [f"  {name:<16}{load(commands[name], name).help}" for name in names]
    return "\n".join(
        [
            "Usage: newmarket COMMAND [OPTIONS]\n",
            *lines,
            f"  {'changepassword':<16}Set a new password for an account.",
            "\n`newmarket COMMAND --help` explains one. `newmarket help` lists Django's own commands too.",
        ]
    )


def _use_demo_folder() -> None:
    os.environ["NEWMARKET_DATA"] = str(data_folder() / "demo")
    for name in ("DATABASE_URL", "CELERY_BROKER_URL", "NEWMARKET_HOSTING"):
        os.environ.pop(name, None)
