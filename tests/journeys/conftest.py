import os
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.journeys.browsing import LAPTOP, PHONE, need
from tests.servers import Club, Postgres, Redis

expect.set_options(timeout=20_000)
Club.may_fork = True


@pytest.fixture(scope="session")
def postgres():
    need("initdb")
    server = Postgres("fsync=off", "jit=off")  # the tests kill PostgreSQL, but never the machine
    yield server
    server.close()


@pytest.fixture
def redis():
    need("redis-server")
    server = Redis()
    yield server
    server.close()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("migrated"))
    club.run("upgrade")
    copy = club.folder / "club.sqlite3"
    with closing(sqlite3.connect(club.folder / "data/club.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    return copy


@pytest.fixture
def laptop_club(tmp_path, migrated):
    """An empty club on SQLite, with the inner worker. Call `serve()` to start it."""
    club = Club(tmp_path / "laptop")
    club.migrated = migrated
    yield club
    club.close()


@pytest.fixture(scope="session")
def migrated_on_postgres(tmp_path_factory, postgres):
    url = postgres.new_database()
    Club(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url).run("upgrade")
    return url


@pytest.fixture
def server_club(tmp_path, postgres, migrated_on_postgres, redis):
    """An empty club on PostgreSQL and Redis. Call `serve()` and `worker()` to start it."""
    url = postgres.new_database(like=migrated_on_postgres)
    club = Club(tmp_path / "server", DATABASE_URL=url, CELERY_BROKER_URL=redis.url)
    yield club
    club.close()


@pytest.fixture(params=["laptop_club", "server_club"])
def any_club(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")  # no longer, since Django refuses to query while Playwright's event loop is up
def chromium():
    with sync_playwright() as playwright:
        program = os.environ.get("CHROMIUM") or need("chromium-headless-shell")
        with closing(playwright.chromium.launch(executable_path=program)) as browser:
            yield browser


@pytest.fixture
def new_page(chromium):
    """Opens a page on a device of its own. A script error, or a request to another host, fails the test."""
    problems = []

    def open_page(phone=False, **options):
        page = chromium.new_context(**(PHONE if phone else LAPTOP) | options).new_page()
        page.on("pageerror", lambda error: problems.append(f"{page.url}: {error}"))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page.on("request", lambda sent: _is_foreign(sent.url) and problems.append(sent.url))
        return page

    yield open_page
    for device in chromium.contexts:
        device.close()
    assert problems == []


def _is_foreign(url):
    return url.startswith("http") and not re.match(r"https?://(127\.0\.0\.1|([\w-]+\.)?localhost):", url)
