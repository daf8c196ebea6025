"""Damaged backups: by their bytes, or by their content under a checksum that is right again."""

import gzip
import hashlib
import json
from random import Random

from django.db import connection

from listbuilder.backups.restoring import restore
from rules_engine.errors import RollcallError

ODD_VALUES = [
    *[None, True, 0, -1, 1.5, 2**31, 2**63, 10**400, float("nan"), float("inf"), [], {}, [[1]]],
    *["", "\0", "a\nb", "\ud83d", "😀", "%s", "';--", "x" * 3000, "[" * 3000, "NaN", "{", "===="],
    *["2020-13-01", "2020-01-01T00:00", "0001-01-01T00:00+23:00", "accounts_user", '"\\u0000"'],
]


def lines_of(path):
    """All but the checksum."""
    return gzip.decompress(path.read_bytes()).splitlines()[:-1]


def sealed(lines):
    """Written from the description in docs/backups.md."""
    content = b"".join(line + b"\n" for line in lines)
    return gzip.compress(content + f"sha256 {hashlib.sha256(content).hexdigest()}\n".encode(), 1)


def as_line(value):
    return json.dumps(value, separators=(",", ":")).encode()


def stored():
    """Every row of every table, read without the models."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            names = [column[0] for column in cursor.description]
            rows = (sorted(zip(names, row, strict=True)) for row in cursor.fetchall())
            found[table] = sorted(map(repr, rows))
    return found


def is_accepted(sound, scratch, seed):
    """False for a refusal, which must be one line and change nothing. All else is a fault."""
    dice = Random(seed)
    resealed = dice.random() < 0.7
    content = _content(lines_of(sound), dice) if resealed else _bytes(sound.read_bytes(), dice)
    scratch.write_bytes(content)
    before = stored()
    try:
        restore(scratch, replace=True)
    except RollcallError as refusal:
        message = str(refusal)
    else:
        assert resealed or lines_of(scratch) == lines_of(sound)
        return True
    assert "\n" not in message
    assert len(message) < 500
    assert stored() == before
    return False


def _bytes(content, dice):
    damaged, at = bytearray(content), dice.randrange(dice.choice((30, len(content))))
    at = dice.choice((at, len(content) - 1 - at))
    length = dice.choice((1, 1, 4, 200, len(content)))
    damaged[at : at + length] = dice.choice((b"", dice.randbytes(min(length, 200)), bytes(length)))
    return bytes(damaged)


def _content(lines, dice):
    headings = [n for n, line in enumerate(lines) if not line.startswith(b"[")]
    at = min(dice.choice(headings) + dice.choice((0, 1, 1, 1)), len(lines) - 1)
    at = dice.choice((1, *[at] * 9))
    match dice.randrange(8):
        case 0:
            del lines[at : at + dice.choice((1, 3, len(lines)))]
        case 1:
            lines.insert(at, dice.choice((lines[at], dice.choice(lines), b"")))
        case 2:
            lines[at] = _bytes(lines[at].ljust(31), dice)
        case _:
            lines[at] = as_line(_changed(json.loads(lines[max(at, 1)]), dice))
    return sealed(lines)


def _changed(value, dice):
    if not value or not isinstance(value, list | dict):
        return dice.choice(ODD_VALUES)
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.1:
        del value[key]
    else:
        value[key] = _changed(value[key], dice)
    return value
