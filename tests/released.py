"""What each release left behind, and how to ask a club the same questions again. See samples/README.md."""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import psycopg

FIRST, SECOND = (Path(__file__).parent / f"samples/release-{number}" for number in (1, 2))
BACKUP = FIRST / "club.zip"

# Run by `shell`, where no worker moves a table on while it is read.
_ASK = """
import gzip, html, json
from django.apps import apps
from django.test import Client
asked = json.load(gzip.open(%r))
script = Client(HTTP_HOST="localhost", headers=asked["headers"])
organiser, phone = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
organiser.post("/admin/login/", asked["login"])
def page(path):
    got = (organiser if path.startswith("/admin/") else phone).get(path, follow=True)
    assert got.status_code == 200, (path, got.status_code)
    return html.unescape(got.text)
print(json.dumps({
    "api": {path: script.get(path).json() for path in asked["api"]},
    "pages": {path: page(path) for path in asked["pages"]},
    "rows": {label: apps.get_model(label)._base_manager.count() for label in asked["rows"]},
}))
"""


def recorded(release=FIRST):
    return json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))


def answers_of(club, release=FIRST):
    return json.loads(club.shell(_ASK % str(release / "answers.json.gz")))


def install(club, release=FIRST):
    """Give the club the database that the release left, as it left it."""
    club.migrated = None
    if url := club.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            database.execute(gzip.decompress((release / "postgresql.sql.gz").read_bytes()))
    else:
        with zipfile.ZipFile(release / "club.zip") as archive:
            archive.extract("club.sqlite3", club.env["NEWMARKET_DATA"])


def differences(old, new, at=""):
    """Where `new` no longer says what `old` did. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old for each in differences(old[key], new.get(key, "(missing)"), f"{at} {key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for index, item in enumerate(old) for each in differences(item, new[index], f"{at} {index}")]
    return [] if old == new else [f"{at}: was {old!r}, is {new!r}"]


def contents(backup, folder):
    """The migrations that it has had, and each table's columns and number of rows."""
    with zipfile.ZipFile(backup) as archive, closing(sqlite3.connect(archive.extract("club.sqlite3", folder))) as file:
        found = {"migrations": set(file.execute("SELECT app, name FROM django_migrations"))}
        for (table,) in file.execute("SELECT tbl_name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'").fetchall():
            rows = file.execute(f"SELECT * FROM {table}")
            found[table] = {column[0] for column in rows.description}, len(rows.fetchall())
    return found
