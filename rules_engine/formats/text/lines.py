"""Lines of a pasted list, with what chats, mail, forums and Markdown added taken off again."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")
_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_QUOTING = re.compile(r"(?: {0,3}>)++")
_BULLETS = "•◦▪▫‣⁃∙·●○■□◆◇▸►▶➤→"
_BULLET = re.compile(rf"( *+)((?:[{_BULLETS}]\ufe0f? *+|[-*.–—] ++|o +(?=\d))*+)")
_RULE = re.compile(r"[-=_*+~#`—– ]*+|(?:```|~~~)\w*")
_BBCODE = re.compile(
    r"\[(/?)(b|i|u|size|colou?r|font|cent(?:er|re)|code|quote|spoiler|list|\*)(?:=[^\]]{0,60})?\]",
    re.IGNORECASE,
)
_BOLD = re.compile(r"(?<![\\*])\*\*(?=[^\s*])(.{1,400}?)(?<![\s\\])\*\*")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_SIGNS = str.maketrans("［］", "[]")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    """Without its indentation and bullet."""
    column: int = 0
    """Where the text starts."""
    bullet: str = ""
    after_gap: bool = False
    whole: str = ""
    """With its bullet, for a line that turns out to be a name that starts like one."""


def lines_of(text: str) -> Iterator[Line]:
    """Every line that says something."""
    lists, gap = 0, True
    for number, raw in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        if not raw:
            gap = True
            continue
        raw = _SPACE.sub(" ", _INVISIBLE.sub("", _COLOUR.sub("", raw))).expandtabs(4).rstrip()
        if quoting := _QUOTING.match(raw):
            raw = raw[quoting.end() :].removeprefix(" ")
        if "[" in raw:
            raw, lists = _without_bbcode(raw, lists)
        raw = raw.removeprefix("```").removesuffix("```") if not _RULE.fullmatch(raw) else ""
        start = _BULLET.match(raw)
        assert start is not None
        body = _plain(raw[start.end() :])
        if not body:
            gap = True
            continue
        yield Line(number, body, start.end(), start[2].strip()[-1:], gap, _plain(raw))
        gap = False


def _plain(text: str) -> str:
    if "**" in text:
        text = _BOLD.sub(r"\1", text)
    return " ".join(_ESCAPE.sub(r"\1", text).translate(_SIGNS).split())


def _without_bbcode(raw: str, lists: int) -> tuple[str, int]:
    """A list's items become bullets, indented by how many lists are open."""
    indent = ""
    for tag in _BBCODE.finditer(raw):
        if tag[2].lower() == "list":
            lists = min(max(0, lists + (-1 if tag[1] else 1)), 100)
        elif tag[2] == "*" and not tag[1]:
            indent = "  " * lists + "• "
    return indent + _BBCODE.sub("", raw), lists
