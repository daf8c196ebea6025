"""A seeded sample of what `scripts/fuzz.py` does at length."""

import pytest

from tests.fuzz.cases import damaged, is_accepted
from tests.fuzz.targets import TARGETS

CASES = {"map": 4, "text-list": 10, "game-data": 15, "codex": 25, "data-zip": 25, "roster": 25}


@pytest.mark.parametrize("name", TARGETS)
def test_a_damaged_file_gives_a_result_or_a_refusal(name):
    target = TARGETS[name]
    samples = target.samples(False)
    seeds = range(CASES.get(name, 60))
    accepted = [is_accepted(target, damaged(samples, seed), seed) for seed in seeds]
    assert any(accepted), "nothing got past the syntax"
