"""What can be read from the names in game data, which often say what its structure does not."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "pair of": 2, "a pair of": 2}
_NUMBER = rf"\d{{1,2}}|{'|'.join(_NUMBERS)}"
_LEADING = re.compile(rf"(?i)^({_NUMBER})(?: ?[x×])? +(?=[a-z])")
_REPLACED = re.compile(rf"(?i)\breplaces? ({_NUMBER}) ")
_DOUBLED = re.compile(r"(?i)\ba pair of\b|\bwith two of the\b")
_GIVEN_UP = re.compile(
    r"(?i)\b(?:replace|exchange|swap)s? (?:his|her|its|their) (.+?)(?: with\b| w/| for\b|:|$)"
)
_PERMISSION = re.compile(r"(?i)^.*\bmay (?:take|carry|ride|have) (?:the |an? (?!pair))?")
_QUALIFIER = re.compile(r"(?i)\s(?:with\b|w/|w\\).*")
_BRACKETS = re.compile(r"\([^)]*\)?|\[[^\]]*\]?")
_MODE = re.compile(r"\s[-–—]\s.*|\s*[(\[].*|[,:]\s.*")
_BAND = re.compile(r"(?i)\d|\bwounds?\b|\bdamaged\b")
_WORD = re.compile(r"[^\W\d_]+")
_UNIQUE = (("unique",), ("epic", "hero"), ("special", "character"), ("named", "character"))
_FILLER = {"a", "an", "and", "of", "the", "s", "x"}

Words = tuple[str, ...]


@lru_cache(maxsize=8192)
def words(name: str) -> Words:
    """Its words in lower case and in the singular."""
    return tuple(_singular(w) for w in _WORD.findall(name.casefold()) if w not in _FILLER)


@lru_cache(maxsize=8192)
def stem(name: str) -> Words:
    """Who it names, without number or equipment: `9 Guardsmen w/ Lasgun` gives `guardsman`."""
    return words(_QUALIFIER.sub("", _BRACKETS.sub(" ", counted(name)[1]))) or words(name)


@lru_cache(maxsize=8192)
def counted(name: str) -> tuple[int, str]:
    """`2x Heavy Stubbers` gives 2 and `Heavy Stubbers`."""
    found = _LEADING.match(name)
    return (max(1, _number(found[1])), name[found.end() :]) if found else (1, name)


@lru_cache(maxsize=4096)
def without_mode(name: str) -> str:
    """`Missile Launcher - Frag` gives `Missile Launcher`."""
    return _MODE.sub("", name.lstrip("➤>*-• ")).strip() or name


@lru_cache(maxsize=4096)
def without_band(name: str) -> str:
    """`Stalker [2] (3-5 wounds remaining)` gives `Stalker`."""
    bare = _BRACKETS.sub(lambda found: "" if _BAND.search(found[0]) else found[0], name)
    return re.sub(r"(?i)[\s,-]*\d[\d\s+-]*(w|wounds?\b.*)?$", "", bare.strip()) or name


@lru_cache(maxsize=8192)
def thing(name: str) -> str:
    """`The Sergeant may take melta bombs` gives `Melta bombs`."""
    bare = _PERMISSION.sub("", name)
    return bare[:1].upper() + bare[1:] if bare and bare != name else name


def models_replaced(text: str) -> int:
    """`Replace two Guardsmen with a team` gives 2."""
    found = _REPLACED.search(text)
    return _number(found[1]) if found else 0


def comes_in_pairs(text: str) -> bool:
    return bool(_DOUBLED.search(text))


def given_up(text: str) -> Words:
    """`One may replace his lasgun with:` gives `lasgun`; nothing where there is a choice."""
    found = _GIVEN_UP.search(text)
    return words(found[1]) if found and "or" not in words(found[1]) else ()


@lru_cache(maxsize=4096)
def marks_as_unique(category: str) -> bool:
    return any(words(category)[: len(mark)] == mark for mark in _UNIQUE)


def has_any(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


@lru_cache(maxsize=8192)
def likeness(first: str, second: str) -> float:
    """From 0 to 1, how surely two names are of one model. Data misspells, so near is enough."""
    ours, theirs = stem(first), stem(second)
    if ours == theirs:
        return 1 if words(first) == words(second) else 0.95
    spelling = SequenceMatcher(None, "".join(ours), "".join(theirs))
    if len(ours) == len(theirs) and spelling.ratio() > 0.88:
        return 0.9
    shared = len(set(ours) & set(theirs))
    same_noun = shared and ours[-1] == theirs[-1]
    return 0.6 * shared / len({*ours, *theirs}) + (0.25 if same_noun else 0) if shared else 0


def listed(items: Iterable[str]) -> str:
    *others, last = dict.fromkeys(items)
    return f"{', '.join(others)} and {last}" if others else last


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else _NUMBERS[text.casefold()]


def _singular(word: str) -> str:
    if word.endswith("men"):
        return word[:-3] + "man"
    if word.endswith("ies"):
        return word[:-3] + "y"
    plural = len(word) > 3 and word.endswith(("s", "z")) and not word.endswith("ss")
    return word[:-1] if plural else word
