"""Taking a person's name out of text."""

import re
from collections.abc import Callable, Iterable

Rewrite = Callable[[str], str]


def renaming(names: Iterable[str], stand_in: str, *, sparing: Iterable[str] = ()) -> Rewrite:
    """Replaces whole words only, and none inside a spared name: “Ada” is not “Ada Smith”."""
    gone = {name for name in names if name}
    spared = {other for other in (*sparing, stand_in) if any(name in other for name in gone)} - gone
    if not gone:
        return str
    longest_first = sorted(gone | spared, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return lambda text: pattern.sub(lambda found: stand_in if found[0] in gone else found[0], text)
