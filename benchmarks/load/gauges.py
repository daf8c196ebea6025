"""Processor time and memory of processes that the benchmark started. Linux only."""

import os
import re
from contextlib import suppress
from pathlib import Path


def processor_seconds(roots):
    """Of these processes and all their descendants, those that have ended included."""
    ticks = 0
    for pid in _members(roots):
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(roots):
    """The proportional set size, which counts a shared page once."""
    total = 0
    for pid in _members(roots):
        with suppress(OSError):
            found = re.search(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
            total += int(found[1]) if found else 0
    return total / 1024


def _members(roots):
    from tests.work.faults.stage import family  # It needs Django to have been set up.

    return [pid for root in roots for pid in family(root)]
