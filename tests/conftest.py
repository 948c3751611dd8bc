import gc
import signal
from random import Random

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from hypothesis import settings
from rest_framework.test import APIClient

from league.accounts import api_token
from tables.ledger import guard_lifted

signal.signal(signal.SIGINT, signal.default_int_handler)  # or a run in the background starts servers deaf to Ctrl-C
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="add Wine, Firefox, WebKit and long fuzzing")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(config, items):
    slow, seeded = config.getoption("--slow"), set()
    for item in items:
        if "journeys" in item.path.parts:
            item.add_marker(pytest.mark.journey)
            continue
        if not _is_thorough(item):
            item.add_marker(pytest.mark.quick)
        if _uses_database(item) and (slow or _is_worth_repeating(item, seeded)):
            item.add_marker(pytest.mark.postgresql)
    items.sort(key=lambda item: item.path.name != "test_every_screen.py")  # the longest, which mustn't be left to last
    if not slow:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all of Django, and all the tests, again
    gc.set_threshold(50_000)


def _uses_database(item):
    return bool(item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames))


def _is_thorough(item):
    """It says so, plays many random cases, or commits, after which the whole database must be emptied."""
    database = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (database and database.kwargs.get("transaction"))
    is_random = "seed" in item.fixturenames and _uses_database(item)
    return bool(commits or is_random or item.get_closest_marker("thorough") or item.get_closest_marker("slow"))


def _is_worth_repeating(item, seeded):
    """On PostgreSQL. A page's test or a `thorough` one is not, unless it says so, and one seeded case is enough."""
    if "seed" in item.fixturenames:
        test = item.path, item.originalname
        is_first = test not in seeded
        seeded.add(test)
        return is_first
    return "pages" not in item.path.parts and not item.get_closest_marker("thorough")


@pytest.fixture(autouse=True)
def _empty_caches():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def _same_draws_every_time(request, monkeypatch):
    """Of seats and of cards, in this process."""
    for name in ("league.nights.draws.lot", "tables.dealt.game._shuffler"):
        monkeypatch.setattr(name, Random(request.node.name))


@pytest.fixture(autouse=True, scope="session")
def _flush_past_the_ledger_guard():
    """Django empties the database after a transactional test, which the ledger would refuse."""
    operations, flush = type(connection.ops), type(connection.ops).execute_sql_flush

    def lifted_flush(self, statements):
        with guard_lifted(self.connection):
            flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", lifted_flush)
        yield


@pytest.fixture
def api(db):
    """An organiser's client of the API."""
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {api_token('ann')}")
    return client


@pytest.fixture
def helper_client(django_user_model):
    """Logged in as a helper. pytest-django's `admin_client` is an organiser."""
    client = Client()
    client.force_login(django_user_model.objects.create_user("helper", is_staff=True))
    return client


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """SQLite stays in memory in each parallel process: pytest-django would take our backend for a server."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")
