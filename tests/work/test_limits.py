"""A sample of `scripts/limits.py`: the real command, under caps on time and memory."""

import sys

import pytest

from tests.work.extremes import CASES, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on memory")

CASE = {case.name: case for case in CASES}
CAPS = {"seconds": 30, "megabytes": 1024}


def test_a_large_roster_is_read_within_the_caps(tmp_path):
    outcome = run(CASE["roster-bytes"], CASE["roster-bytes"].limit // 16, tmp_path, **CAPS)
    assert (outcome.status in (0, 1), outcome.errors) == (True, "")


@pytest.mark.parametrize("name", ["nested-xml", "nested-json"])
def test_nesting_of_exactly_the_limit_is_imported(name, tmp_path):
    outcome = run(CASE[name], CASE[name].limit, tmp_path, **CAPS)
    assert (outcome.status, outcome.errors) == (0, "")


@pytest.mark.parametrize("name", ["roster-bytes", "dice"])
def test_one_more_than_a_limit_is_refused_by_name(name, tmp_path):
    outcome = run(CASE[name], CASE[name].limit + 1, tmp_path, **CAPS)
    assert (outcome.status, outcome.errors.count("\n")) == (2, 1)
    assert CASE[name].words in outcome.errors
