"""One run: the users on a server for a time, and what was measured."""

import itertools
import math
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from benchmarks.load import gauges
from benchmarks.load.browsers import Failed, Sample
from benchmarks.load.roles import PAUSE_SECONDS

GAUGE_SECONDS = 3


@dataclass
class Run:
    samples: list = field(default_factory=list)
    seconds: float = 0
    cores: float = 0
    """The server's and the database's processor time over the time that passed."""
    own_cores: float = 0
    """The same for the benchmark itself."""
    megabytes: float = 0
    done: dict = field(default_factory=dict)


@contextmanager
def _forgiving(actor):
    """A user carries on after an error. A page that could not be read is an error too."""
    try:
        with suppress(Failed):
            yield
    except Exception as fault:
        actor.browser.samples.append(Sample("Unreadable page", 0, repr(fault)))


def wait_for_rest(roots):
    """The server announces itself before all of its processes have started."""
    for _ in range(20):
        before = gauges.processor_seconds(roots)
        time.sleep(0.5)
        if gauges.processor_seconds(roots) - before < 0.05:
            return


def arrive(people, at_once=4):
    """Everybody opens their first page."""

    def one_by_one(share):
        for person in share:
            with _forgiving(person):
                person.arrive()

    threads = [_started(one_by_one, people[n::at_once]) for n in range(at_once)]
    for thread in threads:
        thread.join()


def alone(people, seconds):
    """The baseline: the same users' requests in the same shares, but only one at a time."""
    arrivals, until = _collect(people), time.monotonic() + seconds
    pause = round(sum(PAUSE_SECONDS) / 2)
    for person in itertools.takewhile(lambda _: time.monotonic() < until, itertools.cycle(people)):
        with _forgiving(person):
            for _ in range(pause // (person.poll_seconds or pause + 1)):
                person.poll()
            person.act()
    return Run([*(each for each in arrivals if each.fault), *_collect(people)], seconds)


def together(people, chores, roots, *, settle, seconds):
    """Everybody at once. Of the first `settle` seconds only the errors count."""
    stopping, everybody = threading.Event(), [*people, *chores]
    threads = [_started(_live, person, stopping) for person in people]
    threads += [_started(_toil, chore, stopping) for chore in chores]
    try:
        time.sleep(settle)
        early = [len(each.browser.samples) for each in everybody]
        before = [chore.done for chore in chores]
        run = _watch(roots, seconds)
        run.done = {chore.name: chore.done - n for chore, n in zip(chores, before, strict=True)}
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
    for each, skipped in zip(everybody, early, strict=True):
        run.samples += [s for n, s in enumerate(each.browser.samples) if n >= skipped or s.fault]
        each.browser.samples = []
    return run


def _watch(roots, seconds):
    began, used, own = time.monotonic(), gauges.processor_seconds(roots), time.process_time()
    peak = 0
    while (left := began + seconds - time.monotonic()) > 0:
        time.sleep(min(left, GAUGE_SECONDS))
        peak = max(peak, gauges.megabytes(roots))
    passed = time.monotonic() - began
    cores = (gauges.processor_seconds(roots) - used) / passed
    return Run([], passed, cores, (time.process_time() - own) / passed, peak)


def _live(person, stopping):
    now, luck = time.monotonic, person.luck
    click_at = now() + luck.uniform(0, sum(PAUSE_SECONDS) / 2)
    poll_at = now() + luck.uniform(0, person.poll_seconds) if person.poll_seconds else math.inf
    while not stopping.wait(min(click_at, poll_at) - now()):
        is_click = click_at <= poll_at
        with _forgiving(person):
            person.act() if is_click else person.poll()
        if is_click:
            click_at = now() + luck.uniform(*PAUSE_SECONDS)
        else:
            poll_at = now() + person.poll_seconds


def _toil(chore, stopping):
    pause = 0
    while not stopping.wait(pause):
        pause = 1
        with _forgiving(chore):
            pause = chore.step()


def _started(function, *arguments):
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _collect(people):
    samples = [sample for person in people for sample in person.browser.samples]
    for person in people:
        person.browser.samples = []
    return samples
