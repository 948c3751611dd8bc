"""The real settings, on a scratch data folder. Set TEST_DATABASE_URL to run the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

from django.conf import global_settings

os.environ["NEWMARKET_DATA"] = tempfile.mkdtemp(prefix="newmarket-test-")
os.environ["NEWMARKET_TIME_ZONE"] = "Europe/London"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["CELERY_BROKER_URL"] = os.environ["NEWMARKET_URL"] = ""
atexit.register(shutil.rmtree, os.environ["NEWMARKET_DATA"], ignore_errors=True)

import league.project.celery  # noqa: E402, F401
from league.project.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *global_settings.PASSWORD_HASHERS]
WHITENOISE_AUTOREFRESH = True  # or every test's first request scans all static files
