"""HTML to PDF by WeasyPrint, which is imported only when it is needed."""

import gc
import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from ctypes.util import find_library
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from django.conf import settings

from rules_engine.errors import RollcallError

BASE_URL = "file:///static/"
"""A name for our static folder. No such path is ever opened."""

_MEDIA_TYPES = {".css": "text/css", ".woff": "font/woff", ".woff2": "font/woff2"}
_ONE_AT_A_TIME = threading.Lock()  # Pango's font map is shared, and is not safe across threads.


class PdfUnavailable(RollcallError):
    """This machine lacks the system library that PDFs need."""

    def __init__(self) -> None:
        super().__init__(
            "PDFs need the Pango library, which is not installed. On Debian or Ubuntu, run "
            "`sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 "
            "fonts-noto-core`; on Fedora, `sudo dnf install pango`; on a Mac, `brew install pango`."
        )


def available() -> bool:
    """Where helpers make the PDFs, this process is spared the seconds and memory of loading it."""
    return (settings.ROLLCALL_WORK_ASIDE and _has_pango()) or loaded()


def loaded() -> bool:
    return _weasyprint() is not None


@cache
def _has_pango() -> bool:
    return find_library("pangoft2-1.0") is not None


def to_pdf(html: str, stylesheets: Sequence[str]) -> bytes:
    """Lay out a document with these static stylesheets. Raises `PdfUnavailable`."""
    weasyprint = _weasyprint()
    if weasyprint is None:
        raise PdfUnavailable
    with _ONE_AT_A_TIME, _without_collection():
        fonts, fetcher = _fonts_and_fetcher(weasyprint)
        sheets = [_stylesheet(weasyprint, name) for name in stylesheets]
        document = weasyprint.HTML(string=html, base_url=BASE_URL, url_fetcher=fetcher)
        content: bytes = document.write_pdf(stylesheets=sheets, font_config=fonts)
    return content


def static_file(url: str) -> tuple[bytes, str]:
    """The content and media type of one of our stylesheets or fonts. Anything else is refused."""
    folder = Path(settings.ASSETS_DIR, "static").resolve()
    if url.startswith(BASE_URL):
        path = (folder / url.removeprefix(BASE_URL)).resolve()
        if path.is_relative_to(folder) and path.suffix in _MEDIA_TYPES:
            return path.read_bytes(), _MEDIA_TYPES[path.suffix]
    raise ValueError(f"A PDF may use only Rollcall's own styles and fonts, not {url}")


@contextmanager
def _without_collection() -> Iterator[None]:
    """Layout's many objects all live to its end, and scanning them costs a fifth of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@cache
def _weasyprint() -> ModuleType | None:
    # Without Pango the import prints advice of its own before it fails.
    with _ONE_AT_A_TIME, redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        try:
            import weasyprint
        except OSError:
            return None
    module: ModuleType = weasyprint
    return module


@cache
def _fonts_and_fetcher(weasyprint: Any) -> tuple[Any, Any]:
    class StaticFetcher(weasyprint.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            content, media_type = static_file(url)
            return weasyprint.urls.URLFetcherResponse(url, content, {"Content-Type": media_type})

    return weasyprint.text.fonts.FontConfiguration(), StaticFetcher()


@cache
def _stylesheet(weasyprint: Any, name: str) -> Any:
    fonts, fetcher = _fonts_and_fetcher(weasyprint)
    return weasyprint.CSS(url=BASE_URL + name, url_fetcher=fetcher, font_config=fonts)
