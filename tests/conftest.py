import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import settings
from rest_framework.test import APIClient

from league.accounts import api_token

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if "journeys" in item.path.parts:
            item.add_marker(pytest.mark.journey)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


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
