"""The static files that pages need with no signal, and the name of this release of them."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings

_STATIC = (
    "base/*.css",
    "base/*.svg",
    "base/*.js",
    "base/fonts/*.woff2",
    "vendor/htmx.min.js",
    "rosters/units.css",
    "rosters/reading.*",
    "rosters/offline/*.js",
)
_CODE = ("templates/base*.html", "templates/rosters/**/*.*")


@cache
def static_files() -> list[str]:
    folder = Path(settings.ASSETS_DIR, "static")
    found = (path for pattern in _STATIC for path in folder.glob(pattern))
    return sorted(path.relative_to(folder).as_posix() for path in found)


@cache
def release() -> str:
    """Changes with any file that a saved page is made of, which renews what devices hold."""
    folder = Path(settings.ASSETS_DIR)
    paths = [folder / "static" / name for name in static_files()]
    paths += sorted(path for pattern in _CODE for path in folder.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]
