"""When two spellings are one player, team or faction."""

import re
import unicodedata

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
)
_PUNCTUATION = str.maketrans("’‘`´“”–‐‑", "''''\"\"---")


def clean(text: str) -> str:
    """Without stray spaces, line breaks and invisible marks."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def name_key(name: str) -> str:
    """The same for every way of typing one name. Accents still tell names apart."""
    key = unicodedata.normalize("NFKC", clean(name).translate(_PUNCTUATION)).casefold()
    return key.removesuffix(".") or key
