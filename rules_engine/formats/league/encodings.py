"""The text of a CSV file, which Excel saves in the code page of its user's country."""

import re

from rules_engine.errors import UnreadableInput
from rules_engine.formats.decoding import decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_ALPHABETS = (
    ("cp1252", "a-zàáâãäåæçèéêëìíîïñòóôõöøùúûüßÿœšž"),
    ("cp1252", "a-záðéíóúýþæö"),
    ("cp1250", "a-ząćęłńóśźż"),
    ("cp1250", "a-záäčďéěíľňóôřšťúůýž"),
    ("cp1250", "a-zčćđšž"),
    ("cp1254", "a-zçğıİöşü"),
    ("cp1251", "а-яёіїєґ"),
    ("cp1253", "ά-ώ"),
    ("mac_roman", "a-zàáâäåæçèéêëíîïñóôöøúüß"),
    ("cp850", "a-zàáâäåæçèéêëíîïñóôöøúüß"),
)
"""Code pages with the letters of a language that uses each. The first that fits best is taken."""

_SAMPLE = 2_000
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2,}")
_PUNCTUATION = re.compile("[\xa0´’‘“”–—…«»]")


def sheet_text(content: bytes) -> str:
    if content.startswith(_WORKBOOKS):
        raise UnreadableInput("This is a workbook or an archive. Save the sheet as CSV first.")
    text = decode(content)
    if not content.isascii() and text == content.decode("cp1252", errors="replace"):
        words = [word for word in dict.fromkeys(_WORD.findall(content)) if not word.isascii()]
        page, _ = max(_ALPHABETS, key=lambda alphabet: _fit(words[:_SAMPLE], *alphabet))
        text = content.decode(page, errors="replace")
    if "\0" in text:
        raise UnreadableInput("This is not a text file. Save the sheet as CSV first.")
    return text


def _fit(words: list[bytes], page: str, letters: str) -> int:
    """How many words read as words. Names are too short for a statistical guess."""
    shape = re.compile(f"[{letters}]*", re.IGNORECASE)
    fitting = 0
    for word in words:
        parts = _PUNCTUATION.split(word.decode(page, errors="replace"))
        all_accents = letters.startswith("a-z") and re.search(r"[^A-Za-z]{4}", "a".join(parts))
        fitting += not all_accents and all(shape.fullmatch(x) and _cased(x) for x in parts)
    return fitting


def _cased(word: str) -> bool:
    """A capital with an accent does not stand among small letters, as in JosÚ."""
    return word.replace("ß", "").isupper() or all(x.isascii() or x.islower() for x in word[1:])
