"""One case of fuzzing: the same target and seed always give the same damaged files."""

import json
from dataclasses import replace
from random import Random

from rules_engine.errors import RollcallError
from tests.fuzz.mutations import mutate

LONGEST_REFUSAL = 20_000


def damaged(samples, seed):
    dice = Random(seed)
    sample = dice.choice(samples)
    [name] = dice.choices(list(sample.files), [len(each) for each in sample.files.values()])
    return replace(sample, files=sample.files | {name: mutate(name, sample.files[name], dice)})


def is_accepted(target, sample, seed):
    """False for a refusal. Anything else that is raised is a fault."""
    try:
        result = target.use(sample, Random(seed))
    except RollcallError as refusal:
        message = str(refusal)
    else:
        written = json.dumps(result, allow_nan=False, ensure_ascii=False).encode()
        assert b"\\u0000" not in written.replace(b"\\\\", b""), "PostgreSQL cannot store a NUL"
        return True
    assert 0 < len(message.encode()) < LONGEST_REFUSAL
    return False
