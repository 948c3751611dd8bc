import signal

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


def pytest_collection_modifyitems(items):
    for item in items:
        if "journeys" in item.path.parts:
            item.add_marker(pytest.mark.journey)


@pytest.fixture(autouse=True)
def _empty_caches():
    for cache in caches.all():
        cache.clear()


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
