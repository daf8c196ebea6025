"""Static files that a browser may keep for good, with no build step.

Pages ask for `/static/v-DIGEST/name`, where one digest covers all the files. Relative imports in
modules and stylesheets carry it along, so nothing needs rewriting.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]

FOR_GOOD = "max-age=31536000, public, immutable"
_VERSIONED = re.compile(r"/static/v-(\w+)/(.+)")


@cache
def digest() -> str:
    """Of names and contents, so that all servers on one release agree."""
    total = hashlib.sha256()
    for folder in map(Path, settings.STATICFILES_DIRS):
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            total.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return total.hexdigest()[:10]


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return _url(name or "")


@cache
def _url(name: str) -> str:
    return f"{settings.STATIC_URL}v-{digest()}/{name}"


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Without a digest, or with another release's, a file is served but must not be kept."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        asked = _VERSIONED.fullmatch(request.path_info)
        if asked:
            request.path_info = settings.STATIC_URL + asked[2]
        response: HttpResponse = super().__call__(request)
        if asked and asked[1] == digest() and response.status_code < 400 and not settings.DEBUG:
            response["Cache-Control"] = FOR_GOOD
        return response
