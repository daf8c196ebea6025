"""Which code page a text is in, when it is not Unicode: the one in which most of it is words.

A sheet of names is too short for a statistical guess: charset-normalizer reads "Søren" as "Sřren",
and chardet "Peña" as "Peńa". Spelling does better: no language has both the ø and á of "Dvoøák".
"""

import re
from functools import partial
from itertools import islice

_VOWEL = "[aeiouyáéíóú]"
_WESTERN = (
    rf"[áéíóúü]|ñ(?={_VOWEL})",  # Spanish
    rf"[àâéêëîïôùûü]|è(?!{_VOWEL})|ç(?=[aou])|œ(?=[ubi])|ÿ",  # French
    "[äöüßéëïåšž]",  # German, Dutch, Swedish, Finnish
    "[åøé]|(?<![aeiouy])æ",  # Danish, Norwegian
    "[áàâéêíóôúü]|ç(?=[aouãõ])|ã(?=[oeis]|$)|õ(?=e)",  # Portuguese
    "[àèéìòù]$|[àèòï](?=[^aeiou])|ç$",  # Italian, Catalan
    "[áéíóúþæö]|(?<=.)ð|ý(?=r)",  # Icelandic
    "[äöüšž]|(?<=[^aeiou])õ(?=[^aeiou][aeiou]|[ieu])",  # Estonian
)
_CENTRAL = (
    "[ąćęłńóśźż]",  # Polish
    "[áäčďéěíĺľňóôŕřšťúůýžöü]",  # Czech, Slovak
    "[čćđšž]",  # Croatian, Slovene
    "[áéíóöőúüű]",  # Hungarian
    "[ăâîşţ]",  # Romanian
)
_SPELLINGS = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp1254": ("[çğıİöşüâ]",),
    "cp1251": (),
    "cp1253": (),
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "cp1257": ("[āčēģīķļņšūž]", "[ąčęėįšųūž]"),
}
"""For each page, where the letters beyond a to z may stand in each language that uses it."""
_SCRIPTS = {"cp1251": "[а-яёіїєґўђјљњћџ]*", "cp1253": "[ά-ώ]*"}
_EAST_ASIAN = {
    "cp949": ((b"\xb0\xa1", b"\xc8\xfe"),),
    "gb18030": ((b"\xb0\xa1", b"\xd7\xfe"),),
    "cp950": ((b"\xa4\x40", b"\xc6\x7e"),),
    "cp932": ((b"\x81\x40", b"\x83\x96"), (b"\x88\x9f", b"\x98\x72")),
}
"""The codes of each standard's everyday characters."""

_SAMPLE_BYTES, _SAMPLE_WORDS = 1_000_000, 500
_WORD = re.compile(rb"[@-~\x80-\xff]{1,80}")
_HIGH = re.compile(rb"[\x80-\xff]")
_SIGNS = re.compile(r"[@\[-`{-~\xa0´’“”„–—…«»]|‘(?=.)|^[•·¡¿°×]+|[•°×™®©½£€]+$|^N?[ºª]$")


def likeliest(content: bytes) -> str:
    """Of pages that fit equally well, Windows Western comes first."""
    start = max(0, first.start() - 40) if (first := _HIGH.search(content)) else 0
    every = dict.fromkeys(_WORD.findall(content, start, start + _SAMPLE_BYTES))
    words = list(islice((word for word in every if not word.isascii()), _SAMPLE_WORDS))
    return max((*_SPELLINGS, *_EAST_ASIAN), key=partial(_fit, words))


def _fit(words: list[bytes], page: str) -> int:
    if page in _EAST_ASIAN:
        return sum(_is_everyday(word, page) for word in words)
    shapes = [f"(?:[a-z]|{letters})*" for letters in _SPELLINGS[page]] or [_SCRIPTS[page]]
    shape = re.compile("|".join(shapes))
    return sum(_is_spelt(word.decode(page, errors="replace"), shape, page) for word in words)


def _is_spelt(word: str, shape: re.Pattern[str], page: str) -> bool:
    parts = _SIGNS.split(word)
    if page not in _SCRIPTS and re.search("[^A-Za-z]{4}", "a".join(parts)):
        return False
    return all(shape.fullmatch(part.replace("İ", "i").lower()) and _cased(part) for part in parts)


def _cased(word: str) -> bool:
    """A capital with an accent does not stand among small letters, as in JosÚ."""
    return word.replace("ß", "").isupper() or all(x.isascii() or x.islower() for x in word[1:])


def _is_everyday(word: bytes, page: str) -> bool:
    try:
        codes = [letter.encode(page) for letter in word.decode(page)]
    except UnicodeError:
        return False
    return all(any(low <= code <= high for low, high in _EAST_ASIAN[page]) for code in codes)
