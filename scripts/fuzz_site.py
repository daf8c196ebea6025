"""Send the API and the pages' forms odd requests, and report all but results and refusals.

    .venv/bin/python scripts/fuzz_site.py api [--cases N] [--seed S] [--only TEXT] [--postgres]
    .venv/bin/python scripts/fuzz_site.py forms [--cases N] [--seed S] [--only TEXT] [--postgres]

The site runs in this process, without a network, on a data folder and a cluster of its own.
"""

import argparse
import logging
import os
import signal
import sys
import traceback
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

import django

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

SLOW = 10
"""CPU seconds that make one request a fault."""


class TooSlow(BaseException):
    """Raised inside a request, so that the traceback shows where its time goes."""


def interrupt(*_):
    raise TooSlow


def fuzz_api(user, options):
    from tests.fuzz.api import Api

    api, faults = Api(user), 0
    for operation in (each for each in api.operations if options.only in each.label):
        try:
            api.fuzz(operation, options.cases, options.seed)
        except BaseException as fault:
            if isinstance(fault, KeyboardInterrupt):
                raise
            faults += 1
            print(f"FAULT {ascii(traceback.format_exc(limit=-1))[:3000]}".replace("\\n", "\n"))
        print(operation.label, dict(sorted(api.statuses[operation.label].items())))
    return sum(api.statuses.values(), Counter()), faults


def more_pages(user):
    """Of things that the sample club lacks, or that only a sent link leads to."""
    from listbuilder.maps import services
    from rules_engine.battle.geometry.maps import Map
    from tests.battles.measured import start_measured

    club, battle = user.players.get().club, start_measured(user, user)
    roster = f"/rosters/{user.rosters.first().pk}"
    return [
        services.create(user, "playtest6", Map("Field")).get_absolute_url(),
        *(f"/battles/{battle.key}/{page}" for page in ("", "menu/", "players/0/", "odds/")),
        *(f"{roster}/{page}/" for page in ("update", "repair", "fill")),
        f"/clubs/join/{club.invitation}/",
    ]


def fuzz_forms(user, options):
    from tests.fuzz.forms import Visitor

    starts = ["/", "/rosters/", "/battles/", "/clubs/", "/codices/", *more_pages(user)]
    tally, faults, dice, kinds = Counter(), Counter(), Random(options.seed), set()
    for visitor in (Visitor(user), Visitor(None)):
        for sound in visitor.explore(*starts):
            if options.only not in sound.path or sound.kind in kinds:
                continue
            kinds.add(sound.kind)
            chosen = [sound.having(name, each) for name in sound.names for each in options.value]
            odd = chosen if options.value else list(sound.odd_ones())
            for request in [sound, *dice.sample(odd, min(options.cases, len(odd)))]:
                signal.setitimer(signal.ITIMER_PROF, SLOW)
                try:
                    tally[visitor.send(request).status_code] += 1
                except (Exception, TooSlow) as fault:
                    report(request, sound, fault, faults)
                finally:
                    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{len(kinds)} kinds of form and link")
    return tally, faults.total()


def report(request, sound, fault, faults):
    """Once for each place that raises."""
    frames = traceback.extract_tb(fault.__traceback__)
    ours = [f for f in frames if "/listbuilder/" in f.filename or "/rules_engine/" in f.filename]
    ours = [frame for frame in ours if "get_response" not in frame.line][-3:]
    place = (type(fault), *((f.filename, f.lineno) for f in ours[-1:]), ours == [] and sound.kind)
    faults[place] += 1
    if faults[place] == 1:
        changed = ascii(set(request.fields) - set(sound.fields))[:60]
        print(f"FAULT {request.method} {request.path} {changed}: {ascii(fault)[:160]}")
        for frame in ours:
            print(f"    {Path(frame.filename).relative_to(ROOT)}:{frame.lineno} {frame.line}")


def run(options):
    from django.conf import settings

    from listbuilder.database import prepare_database
    from tests.backups import sample

    settings.ROLLCALL_API_RATE = 10**6
    logging.disable(logging.ERROR)
    prepare_database()
    user = sample.fill()["ada"]
    user.is_superuser = True
    user.save()
    tally, faults = {"api": fuzz_api, "forms": fuzz_forms}[options.part](user, options)
    print(f"{tally.total():,} requests {dict(sorted(tally.items()))}, {faults} faults")
    return bool(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["api", "forms"])
    parser.add_argument("--cases", type=int, default=300, help="the most for each route or form")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="addresses that hold this text")
    parser.add_argument("--value", nargs="+", default=[], help="try only these in the forms")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    signal.signal(signal.SIGPROF, interrupt)
    with ExitStack() as stack:
        os.environ.pop("DATABASE_URL", None)
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        if options.postgres:
            from tests.postgres import cluster

            os.environ["DATABASE_URL"] = stack.enter_context(cluster()).url
        django.setup()
        return run(options)


if __name__ == "__main__":
    sys.exit(main())
