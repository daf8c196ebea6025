"""Game data's rules text as safe HTML: Markdown, `^^small capitals^^` and line breaks."""

import re
from functools import lru_cache

from django.utils.html import escape, linebreaks
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# Everything else is off, so tags, links and images stay the text they were typed as.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "escape", "list", "newline", "table"]
)
_LONGEST = 20_000
"""Longer than any real rule; past it the text is shown as typed."""

# Private-use characters, which Markdown reads as letters, stand in for the carets.
_OPEN, _CLOSE = "\ue000", "\ue001"
_CAPITALS = re.compile(r"\^\^(\**)([^^\n]+?)(\**)\^\^")
_MARKED = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}")
_TEXT_RUN = re.compile(r"(?:^|(?<=>))[^<]+")
_ALIGNMENT = re.compile(r'(<t[hd]) style="[^"]*"')


@lru_cache(maxsize=4096)
def rules_html(text: str) -> SafeString:
    """Paragraphs, lists and tables, with small capitals in `span.caps`. All else is escaped."""
    if len(text) > _LONGEST:
        return SafeString(linebreaks(text, autoescape=True))
    text = text.replace(_OPEN, "").replace(_CLOSE, "")
    text = "\n".join(line.strip() for line in text.splitlines())
    html = _MARKDOWN.render(_CAPITALS.sub(rf"\1{_OPEN}\2{_CLOSE}\3", text))
    html = _MARKED.sub(lambda found: _TEXT_RUN.sub(_in_capitals, found[1]), html)
    html = html.replace(_OPEN, "").replace(_CLOSE, "")
    return SafeString(_ALIGNMENT.sub(r"\1", html).strip())


def rules_inline(text: str) -> SafeString:
    """The same for a table cell or a run-in line: one paragraph loses its `<p>`."""
    if len(text.strip()) < 4:  # "-" and "1." are values, not lists
        return escape(text.strip())
    html = rules_html(text)
    single = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return SafeString(html[3:-4]) if single else html


def _in_capitals(run: re.Match[str]) -> str:
    return f'<span class="caps">{run[0]}</span>'
