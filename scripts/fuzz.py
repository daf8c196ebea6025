"""Feed damaged files to each parser, and report whatever is neither a result nor a refusal.

    .venv/bin/python scripts/fuzz.py [TARGET...] [--seconds N] [--seed S] [--keep FOLDER]

A case is named by its target and seed: `fuzz.py roster --seed 1234 --cases 1` runs it again.
"""

import argparse
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from itertools import count, islice
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.fuzz.cases import damaged, is_accepted  # noqa: E402
from tests.fuzz.samples import REAL  # noqa: E402
from tests.fuzz.targets import TARGETS  # noqa: E402

MEMORY = 2 * 1024**3


class TooSlow(BaseException):
    """Raised inside a case, so that the traceback shows where its time goes."""


def interrupt(*_):
    raise TooSlow


def outcome(target, sample, seed, slow):
    """`accepted`, `refused` or the fault."""
    signal.setitimer(signal.ITIMER_PROF, slow)
    try:
        return "accepted" if is_accepted(target, sample, seed) else "refused"
    except (Exception, TooSlow) as fault:
        return fault
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def report(name, seed, fault, sample, seen, keep):
    """Once for each place that raises."""
    frames = traceback.extract_tb(fault.__traceback__)
    ours = [f for f in frames if f.filename.startswith(str(ROOT)) and ".venv" not in f.filename]
    ours = [frame for frame in ours if frame.filename != __file__]
    place = (type(fault), ours[-1].filename, ours[-1].lineno)
    if place in seen:
        return
    seen.add(place)
    print(f"FAULT {name} --seed {seed}: {type(fault).__name__}: {ascii(str(fault))[:200]}")
    for frame in ours[-6:]:
        print(f"    {Path(frame.filename).relative_to(ROOT)}:{frame.lineno} {frame.line}")
    for file, content in sample.files.items() if keep else ():
        (keep / f"{name}-{seed}").mkdir(parents=True, exist_ok=True)
        (keep / f"{name}-{seed}" / file).write_bytes(content)


def fuzz(name, options):
    target, tally, seen, slowest = TARGETS[name], Counter(), set(), (0, 0)
    samples = target.samples(REAL.is_dir())
    for sample in samples:
        target.use(sample, Random(0))  # raises if a sound one is refused, and fills the caches
    end = time.process_time() + options.seconds
    for seed in islice(count(options.seed), options.cases):
        sample = damaged(samples, seed)
        if (start := time.process_time()) > end:
            break
        found = outcome(target, sample, seed, options.slow)
        slowest = max(slowest, (time.process_time() - start, seed))
        if isinstance(found, BaseException):
            report(name, seed, found, sample, seen, options.keep)
        tally[found if isinstance(found, str) else "faults"] += 1
    counts = ", ".join(f"{tally[kind]:,} {kind}" for kind in ("accepted", "refused", "faults"))
    print(f"{name}: {tally.total():,} cases, {counts}; slowest {slowest[0]:.2f} s ({slowest[1]})")
    return tally["faults"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each target")
    parser.add_argument("--cases", type=int, help="the most for each target")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--slow", type=float, default=3, help="CPU seconds that make a fault")
    parser.add_argument("--keep", type=Path, help="a folder for the files of each fault")
    options = parser.parse_args()
    if unknown := set(options.targets) - TARGETS.keys():
        parser.error(f"there is no target {unknown.pop()}")
    sys.stdout.reconfigure(line_buffering=True)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, interrupt)
    return bool(sum(fuzz(name, options) for name in options.targets or TARGETS))


if __name__ == "__main__":
    sys.exit(main())
