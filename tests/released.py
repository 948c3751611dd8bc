"""What the first release left behind, and how to ask a club the same questions again. See samples/README.md."""

import gzip
import json
import zipfile
from pathlib import Path

import psycopg

FOLDER = Path(__file__).parent / "samples/release-1"
BACKUP = FOLDER / "club.zip"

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


def recorded():
    return json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))


def answers_of(club):
    return json.loads(club.shell(_ASK % str(FOLDER / "answers.json.gz")))


def install(club):
    """Give the club the database that the release left, as it left it."""
    club.migrated = None
    if url := club.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            database.execute(gzip.decompress((FOLDER / "postgresql.sql.gz").read_bytes()))
    else:
        with zipfile.ZipFile(BACKUP) as archive:
            archive.extract("club.sqlite3", club.env["NEWMARKET_DATA"])


def differences(old, new, at=""):
    """Where `new` no longer says what `old` did. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old for each in differences(old[key], new.get(key, "(missing)"), f"{at} {key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for index, item in enumerate(old) for each in differences(item, new[index], f"{at} {index}")]
    return [] if old == new else [f"{at}: was {old!r}, is {new!r}"]
