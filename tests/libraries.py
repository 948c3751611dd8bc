"""What the program's libraries load before they need Django's settings. `forking.py` imports this once."""

from importlib import import_module

_NAMES = """
    anyascii babel.dates babel.numbers environ filelock ifaddr openskill.models platformdirs psycopg rapidfuzz.process
    redis requests segno tqdm tzlocal waitress.server whitenoise.middleware yaml
    celery.app.amqp celery.app.control celery.app.task celery.app.trace celery.beat celery.concurrency.thread
    celery.fixups.django celery.worker.consumer kombu.transport.memory kombu.transport.redis
    django.contrib.admin django.contrib.postgres.fields django.core.handlers.wsgi django.core.management
    django.db.backends.postgresql.base django.db.migrations.executor django.template.defaulttags django.test
    django.views.generic rest_framework.serializers
"""

for name in _NAMES.split():
    import_module(name)
