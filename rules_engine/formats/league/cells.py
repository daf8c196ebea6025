"""What a single cell says: text kept from becoming a formula, names, and numbers."""

import re
import unicodedata

LARGEST = 1_000_000

# A spreadsheet set to another separator starts a new cell after a semicolon, tab or line break.
_CELL_START, _FORMULA = r"(?:^|(?<=[;\t\r\n]))", r"(?=['\"\s]*[=+\-@＝＋－＠])"
_NEEDS_GUARD = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*(?!\1)([.,]\d+)?")
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")


class BadCell(ValueError):
    """The message completes a sentence that begins with the cell's column and text."""


def guard(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet would see the start of a formula."""
    return _NEEDS_GUARD.sub("'", text)


def unguard(text: str) -> str:
    return _GUARD.sub("", text)


def decimal_mark(text: str) -> str | None:
    """The decimal mark that a number gives away: 12,5 does, and 1,250 does not."""
    found = re.fullmatch(r"[+-]?[\d., ']*([.,])(\d{1,2}|\d{4,})", text)
    return found[1] if found else None


def number(text: str, mark: str | None = None) -> float:
    """Read 12, 12.5, 12,5 or 1 250. Only the sheet's decimal `mark` settles 1,250 and 1.250."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'").lstrip("'")
    ambiguous = _AMBIGUOUS.fullmatch(text)
    if ambiguous and mark is None:
        whole = re.sub("[.,]", "", text)
        raise BadCell(f"could be {whole} or a decimal. Write {whole}, or {text}0 for the decimal")
    grouped = _GROUPED.fullmatch(text)
    if grouped and not (ambiguous and grouped[1] == mark):
        text = text.replace(grouped[1], "")
    if not _PLAIN.fullmatch(text):
        raise BadCell("is not a number")
    value = float(text.replace(",", "."))
    if abs(value) > LARGEST:
        raise BadCell(f"is past the limit of {LARGEST:,}")
    return int(value) if value.is_integer() else value


def ordinal(text: str) -> int:
    """The number of a round or table: 3, 3.0, 3rd, R3 or Round 3."""
    found = re.fullmatch(
        r"(?:r|rd|rnd|round|runde|ronde|week|wk|game|t|table)?[ .#']*0*([1-9]\d{0,5})"
        r"(?:(?:[.,]0*)?(?:e\+0+)?|st|nd|rd|th)",
        unicodedata.normalize("NFKC", text).casefold(),
    )
    if not found:
        raise BadCell("is not a whole number from 1 up")
    return int(found[1])
