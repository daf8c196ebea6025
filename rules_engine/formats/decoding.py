"""Text from bytes, however an editor or an operating system saved it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 with or without a mark; anything else as Windows-1252."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if content[1:4:2] == b"\0\0":
        return content.decode("utf-16-le", errors="replace")
    if content[0:4:2] == b"\0\0":
        return content.decode("utf-16-be", errors="replace")
    try:
        # Not final, so that input cut off inside a character still reads as UTF-8.
        return codecs.getincrementaldecoder("utf-8")().decode(content).lstrip("\ufeff")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
