"""PDFs for other features: `render_pdf` for rosters, and `render_html` for anything else."""

import hashlib
import io
import re
import threading
from collections.abc import Iterable, Iterator, Sequence

from cachetools import LRUCache, cached
from django.template.loader import render_to_string

from listbuilder.printing import renderer
from listbuilder.printing.layouts import Options, markups, printable
from listbuilder.printing.renderer import PdfUnavailable
from rules_engine.rulesets.base import Report

__all__ = ["Options", "PdfUnavailable", "file_name", "render_html", "render_pdf", "stream_pdf"]

CACHE_BYTES = 16 * 1024 * 1024
_NAME_BYTES = 120
_HEADER = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"
_COMMENT = b"%\n"


def render_pdf(reports: Report | Iterable[Report], options: Options | None = None) -> bytes:
    """One PDF of one or more rosters, each with its own pages, page numbers and bookmark.

    Raises `PdfUnavailable` without Pango. Given a generator, it holds one report at a time.
    """
    options = options or Options()
    parts = [
        _one(each, options) for each in ([reports] if isinstance(reports, Report) else reports)
    ]
    if not parts:
        raise ValueError("There is no roster to print.")
    return parts[0] if len(parts) == 1 else _joined(parts)


def stream_pdf(reports: Iterable[Report], options: Options) -> Iterator[bytes]:
    """As `render_pdf`, for so many rosters that a browser or a proxy would give up on silence.

    The file begins with a comment for each roster, sent as that roster is laid out.
    """
    if not renderer.loaded():
        raise PdfUnavailable

    def pieces() -> Iterator[bytes]:
        parts = []
        yield _HEADER
        for report in reports:
            parts.append(_one(report, options))
            yield _COMMENT
        sent = _HEADER + _COMMENT * len(parts)
        yield _joined(parts, sent)[len(sent) :]

    return pieces()


def render_html(html: str, stylesheets: Sequence[str]) -> bytes:
    """A PDF of any rendered document, with these static stylesheets. Raises `PdfUnavailable`."""
    return _laid_out(printable(html), stylesheets)


def file_name(title: str) -> str:
    """A name that any file system and any header takes: letters, digits and hyphens."""
    stem = "-".join(re.findall(r"[^\W_]+", title.replace("'", "").replace("’", "")))
    return f"{stem.encode()[:_NAME_BYTES].decode(errors='ignore').rstrip('-') or 'roster'}.pdf"


def forget() -> None:
    """Empty the cache."""
    _laid_out.cache_clear()


def _one(report: Report, options: Options) -> bytes:
    content = b""
    for sheet in markups(report, options):
        if content and _page_count(content) == 1:
            break
        context = {"title": report.roster.name, "sheet": sheet}
        html = render_to_string("printing/document.html", context)
        content = _laid_out(html, (*options.stylesheets, "printing/pdf.css"))
    return content


def _page_count(content: bytes) -> int:
    from pypdf import PdfReader  # Slow to import, and most layouts take the pages they need.

    return len(PdfReader(io.BytesIO(content)).pages)


def _digest(html: str, stylesheets: Sequence[str]) -> tuple[str, ...]:
    """Keyed by all that is drawn, a kept PDF can be neither stale nor somebody else's."""
    return hashlib.sha256(html.encode(errors="replace")).hexdigest(), *stylesheets


@cached(LRUCache(CACHE_BYTES, getsizeof=len), key=_digest, condition=threading.Condition())
def _laid_out(html: str, stylesheets: Sequence[str]) -> bytes:
    return renderer.to_pdf(html, stylesheets)


def _joined(parts: Iterable[bytes], start: bytes = b"") -> bytes:
    from pypdf import PdfWriter  # Slow to import, and most PDFs hold one roster.

    writer, output = PdfWriter(), io.BytesIO()
    output.write(start)
    for part in parts:
        writer.append(io.BytesIO(part))
    writer.write(output)
    return output.getvalue()
