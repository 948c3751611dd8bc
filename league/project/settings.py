"""One settings file for a laptop and a server. docs/server.md lists the environment variables."""

from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from csp.constants import NONE, SELF, UNSAFE_INLINE
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name

from league import languages
from league.project.admin_theme import UNFOLD as UNFOLD
from league.project.folder import data_folder, secret_key
from tables.web.addresses import LOOPBACK_HOSTS, AllowedHosts

_env = environ.Env()
_here = Path(__file__).resolve().parent

CODE_DIR = _here.parents[1]
DATA_DIR = data_folder()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = False
SECRET_KEY = _env.str("NEWMARKET_SECRET_KEY", "") or secret_key(DATA_DIR)

HOSTING = _env.str("NEWMARKET_HOSTING", "")  # of many clubs; see the end of this file

# Where the club is reached

PUBLIC_URL = _env.str("NEWMARKET_URL", "").rstrip("/")
SERVING_LAN, PHONE_ADDRESS = False, ""  # league.laptop.phones sets both while serving
BEHIND_HTTPS = PUBLIC_URL.startswith("https://")  # phones on a hall's Wi-Fi use plain HTTP
ALLOWED_HOSTS = AllowedHosts([*LOOPBACK_HOSTS, *filter(None, [urlsplit(PUBLIC_URL).hostname])])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_HTTPS else 0
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # HSTS for subdomains, and preloading, aren't ours to ask
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_HTTPS else None  # browsers refuse it over plain HTTP

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "img-src": [SELF, "data:"],
        "style-src": [SELF, UNSAFE_INLINE],
        "form-action": [SELF],
        **{directive: [NONE] for directive in ("object-src", "base-uri", "frame-ancestors")},
    }
}

# Django

APPS_OUTSIDE_THE_CLUB: list[str] = []  # by label; they are in no backup
INSTALLED_APPS = [
    "league",
    "tables",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "league.project.static.StaticFilesMiddleware",
    "tables.web.traffic.count_requests",
    "league.project.middleware.ContentSecurityPolicy",
    "league.project.middleware.Language",
    "league.project.middleware.NoSuchRequest",
    "league.project.middleware.DatabaseTrouble",
    "league.project.middleware.ClubClock",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "league.logins.RenewLoginMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "league.project.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_here / "templates" if (_here / "templates").is_dir() else CODE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
MATCH_HOST = "league.match_host"  # see tables.host
FORM_RENDERER = "tables.web.forms.Renderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # spares collectstatic
WHITENOISE_MAX_AGE = 0
STORAGES = global_settings.STORAGES | {"staticfiles": {"BACKEND": "league.project.static.FingerprintedStorage"}}

SESSION_COOKIE_AGE = 90 * 24 * 3600  # since its last use
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
MAX_UPLOAD_BYTES = 64 * 1024 * 1024
FILE_UPLOAD_TEMP_DIR = DATA_DIR  # where one that a killed restore leaves is found again, and removed

_memory = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _memory},
    "throttle": {"BACKEND": _memory, "LOCATION": "throttle", "OPTIONS": {"MAX_ENTRIES": 100_000}},
}

LANGUAGE_CODE = languages.ENGLISH  # of commands, and of a request that asks for none
LANGUAGES = languages.LANGUAGES
LOCALE_PATHS = [_here.parent / "locale"]  # so that ours come before Django's own
FORMAT_MODULE_PATH = "league.date_formats"
LANGUAGE_COOKIE_AGE = 10 * 365 * 24 * 3600
TIME_ZONE_IS_FIXED = bool(_env.str("NEWMARKET_TIME_ZONE", ""))  # if not, the club can set its own
try:
    TIME_ZONE = ZoneInfo(_env.str("NEWMARKET_TIME_ZONE", "") or get_localzone_name() or "UTC").key
except (KeyError, ValueError, OSError):
    _zone = _env.str("NEWMARKET_TIME_ZONE", "") or "of this computer"
    raise ImproperlyConfigured(
        f"The time zone {_zone} is unknown. Set NEWMARKET_TIME_ZONE to a name such as Europe/London."
    ) from None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "league.project.logs.WithoutLinks"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a refusal is no news
        "waitress.queue": {"level": "ERROR"},
    },
}

# The database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "club.sqlite3"}
if _env.str("DATABASE_URL", ""):
    _database = _env.db()
if _database["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, two transactions that both read before they write can't wait for each other, and one fails.
    # On macOS only fullfsync gets a commit past the drive's own cache.
    _pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
    _database["ENGINE"] = "league.project.sqlite"
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": _pragmas}
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

# Celery. A task only says that something is due, so none is retried or has a result.

INNER_WORKER = not _env.str("CELERY_BROKER_URL", "")
CELERY_BROKER_URL = "memory://localhost/" if INNER_WORKER else _env.str("CELERY_BROKER_URL")
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.1}
    if INNER_WORKER
    else {"max_retries": 0, "socket_timeout": 0.2, "socket_connect_timeout": 0.2}  # or a frozen Redis holds a request
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
WORKER_QUEUES = ("settle", "bots")  # a worker each, so that no number of bot tables can hold up settlement
CELERY_TASK_DEFAULT_QUEUE = "settle"
CELERY_TASK_ROUTES = {"league.tasks.*": {"queue": "bots"}, "tables.dealt.tasks.*": {"queue": "bots"}}
CELERY_IMPORTS = ["league.tasks", "tables.dealt.tasks", "tables.tasks"]
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # with any limit, a worker in a thread waits seconds between tasks
CELERY_DB_REUSE_MAX = 10_000  # tasks; by default each one connects anew, which takes longer than a settlement
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "league.project.celery:Clock"
CELERY_BEAT_SCHEDULE = {
    "settle": {"task": "tables.tasks.sweep", "schedule": 3, "options": {"expires": 10}},
    "deal": {"task": "tables.dealt.tasks.sweep", "schedule": 3, "options": {"expires": 10}},
    "backup": {"task": "league.tasks.back_up_if_due", "schedule": 60, "options": {"expires": 60}},
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAdminUser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["tables.api.parsers.ObjectParser"],
    "DEFAULT_PAGINATION_CLASS": "tables.api.pagination.Pagination",
    "DEFAULT_METADATA_CLASS": None,  # no OPTIONS: the schema describes the API
    "DEFAULT_SCHEMA_CLASS": "tables.api.schema.SchemaWithRefusals",
    "EXCEPTION_HANDLER": "tables.api.errors.answer_refusal",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Newmarket League",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
}

if HOSTING:
    globals().update(import_module("league.hosting.settings").changes_to(globals()))
