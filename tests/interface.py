"""Everything that an outside program may have been written against, as one line each."""

import re

from django.core.management import get_commands, load_command_class
from drf_spectacular.generators import SchemaGenerator

from league.project.celery import app
from tests.furnished import routes


def interface():
    yield from (f"route {re.sub(r'<[a-z_]+>', '<>', route)}" for route in routes())
    for path, operations in SchemaGenerator().get_schema(public=True)["paths"].items():
        yield from (f"api {method.upper()} {re.sub(r'{[a-z_]+}', '<>', path)}" for method in operations)
    for name, package in get_commands().items():
        if package in ("league", "tables"):
            yield from _command(name, load_command_class(package, name).create_parser("newmarket", name))
    app.loader.import_default_modules()
    yield from (f"task {name}" for name in app.tasks if not name.startswith("celery."))


def _command(name, parser):
    yield f"command {name}"
    for action in parser._actions:
        for flag in action.option_strings or ["ARGUMENT"]:
            yield f"command {name} {flag}"
            yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())
