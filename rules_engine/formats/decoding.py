"""Text from bytes, however an editor or an operating system saved it."""

import codecs
import re

from rules_engine.formats.code_pages import likeliest

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(
    rb"""\s*<\?xml[^>]{0,60}encoding=["']"""
    rb"""(windows-125[0-8]|iso-8859-(?:[2-9]|1[3-6])|koi8-[ru]|shift_jis|euc-(?:jp|kr)|gbk|big5)["']""",
    re.IGNORECASE,
)
_STRAY = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_FENCED = re.compile(r"\s*```\w*\s")
_ABOVE_JSON = re.compile(r"(?:\s*+//[^\n]*+)++\s*+(?=\{)")
_LOOSE_JSON = re.compile(
    r"""("(?:[^"\\]++|\\.)*+"?)|//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"""
    r"|,(?=(?:\s++|//[^\n]*+)*+[\]}])|\xa0",
    re.DOTALL,
)
_PADDING = "\0\x1a"
"""What old tools and interrupted copies leave at the end of a file."""


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 with or without a mark, or else the likeliest code page."""
    return _decoded(content).lstrip("\ufeff").rstrip(_PADDING)


def unfenced(text: str) -> str:
    """Without the code fence that copying from a chat or a forum leaves around it.

    A comment above JSON goes too, so that the text starts as its format does.
    """
    if fence := _FENCED.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    remark = _ABOVE_JSON.match(text)
    return "\n" * remark[0].count("\n") + text[remark.end() :] if remark else text


def strict_json(text: str) -> str:
    """Without the comments, last commas and no-break spaces of JSON that was edited by hand.

    Everything stays on its line.
    """
    return _LOOSE_JSON.sub(lambda found: found[1] or "\n" * found[0].count("\n") or " ", text)


def _decoded(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if content[1:4:2] == b"\0\0":
        return content.decode("utf-16-le", errors="replace")
    if content[0:4:2] == b"\0\0":
        return content.decode("utf-16-be", errors="replace")
    try:
        # Not final, so that input cut off inside a character still reads as UTF-8.
        text = codecs.getincrementaldecoder("utf-8")().decode(content)
    except UnicodeDecodeError:
        return _legacy(content.removeprefix(codecs.BOM_UTF8))
    left = len(content) - len(text.encode())
    return _legacy(content) if left == 1 or (left and text.isascii()) else text


def _legacy(content: bytes) -> str:
    sound = content.decode(errors="ignore")
    stray = len(content) - len(sound.encode())
    if len(sound) - len(sound.encode("ascii", errors="ignore")) >= stray:
        # UTF-8, to which another editor has added a little.
        return content.decode(errors="surrogateescape").translate(_STRAY)
    declared = _DECLARED.match(content)
    return content.decode(declared[1].decode() if declared else likeliest(content), "replace")
