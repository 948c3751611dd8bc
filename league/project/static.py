"""Static files are served from a folder that is named after their content: /static/3fa9…/tables/cardroom.css.

One name for all of them, so that a module's relative imports and a style's `url()`s come from the same release
without being rewritten, and nothing has to be collected or built.
"""

import hashlib
from functools import cache

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware


@cache
def fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            with storage.open(name) as file:
                digest.update(name.encode() + hashlib.file_digest(file.file, "sha256").digest())
    return digest.hexdigest()[:12]


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{fingerprint()}/{name}")


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    """This release's folder is cached for good. Another release's is not found; a bare name is checked each time."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        folder = f"{settings.STATIC_URL}{fingerprint()}/"
        if not request.path_info.startswith(folder):
            return super().__call__(request)
        request.path_info = settings.STATIC_URL + request.path_info.removeprefix(folder)
        response = super().__call__(request)
        if response.status_code < 400:
            response["Cache-Control"] = f"max-age={self.FOREVER}, public, immutable"
        return response
