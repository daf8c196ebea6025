"""Times a command in a battle, from request to response: `python -m benchmarks.battle_command`.

For each ruleset (or those named), two 2,000-point armies play a whole game on one device, by seeded
random taps on the play screen. Each command goes through all of Django's middleware to a SQLite
file, and comes back as the whole screen for both players. "Late" is the last quarter of the
commands. The baseline is the same client fetching its list of battles.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import django
from lxml import html

from benchmarks import armies
from rules_engine.assist.generate import generate_for
from rules_engine.rulesets import RULESETS, Report

POINTS = 2000
MOST_COMMANDS = 5000
Sample = tuple[float, float]


def starter_armies(ruleset: str) -> list[Report]:
    from listbuilder.codices import library
    from listbuilder.codices.models import Faction
    from rules_engine.rulesets import ruleset_for

    found = []
    for faction in Faction.objects.current():
        data = library.game_data(faction.revision_id)
        if ruleset_for(data).key == ruleset:
            found.append(generate_for(data, faction.catalogue_id, POINTS, random.Random(1)).report)
    return (found * 2)[:2]


ARMIES: dict[str, Callable[[], list[Report]]] = {
    "playtest6": lambda: starter_armies("playtest6"),
    "ninth": lambda: [armies.ninth(name).report for name in ("Astra Militarum", "Necrons")],
    "eleventh": lambda: [armies.eleventh(name).report for name in ("Necrons", "Orks")],
    "heresy3": lambda: [armies.heresy("Solar Auxilia", "Mechanicum", POINTS).report] * 2,
}


def timed(samples: list[Sample], request: Callable[..., Any], *arguments: Any) -> Any:
    wall, cpu = time.perf_counter(), time.process_time()
    response = request(*arguments)
    samples.append(((time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000))
    assert response.status_code == 200, response.text[:400]
    return response


def play(ruleset: str, reports: list[Report]) -> dict[str, list[Sample]]:
    from listbuilder.accounts.models import User
    from listbuilder.battles.position import rules_of
    from listbuilder.battles.services import record, seating
    from rules_engine.combat.roller import RandomDice
    from tests.battles.devices import Device

    generator, user = random.Random(1), User.objects.create_user(ruleset)
    record.fresh_dice = lambda: RandomDice(generator)
    entrants = [seating.Entrant(name, user, army) for name, army in zip("AB", reports, strict=True)]
    terms = seating.Terms(ruleset, rules_of(ruleset).missions[0].key, clock_minutes=90)
    battle, device = seating.create(terms, entrants), Device(user)
    device.key, client = battle.key, device.client
    device.look()
    samples: dict[str, list[Sample]] = defaultdict(list)
    while not device.screen.xpath("//*[@id='ending']") and len(samples["all"]) < MOST_COMMANDS:
        turn = device.screen.xpath("string(//*[@class='score-turn']/span)")
        if device.screen.xpath("//*[@data-odds]"):
            timed(samples["odds"], client.get, device.url("odds/"))
        path, fields = device.tap_at_random(generator)
        response = timed(samples["all"], client.post, device.url(path), fields)
        device.screen = html.fromstring(response.text)
        if " 1 ·" in turn:
            samples["first round"].append(samples["all"][-1])
        if len(samples["all"]) % 10 == 0:
            timed(samples["poll"], client.get, f"/battles/{battle.watch_key}/version/")
            timed(samples["baseline"], client.get, "/battles/")
    samples["late"] = samples["all"][len(samples["all"]) * 3 // 4 :]
    timed(samples["report"], client.get, device.url("report/"))
    return samples


def measure(ruleset: str) -> None:
    reports = ARMIES[ruleset]()
    samples = play(ruleset, reports)
    sizes = (f"{r.evaluation.points:g} points in {len(r.units)} units" for r in reports)
    print(f"\n{ruleset}: {' against '.join(sizes)}")
    print(f"{'':12}{'requests':>9}{'median ms':>11}{'CPU ms':>8}{'CPU, 90%':>10}")
    for kind in ("first round", "late", "all", "odds", "poll", "report", "baseline"):
        if samples[kind]:
            wall, cpu = (sorted(column) for column in zip(*samples[kind], strict=True))
            print(
                f"{kind:12}{len(cpu):9}{statistics.median(wall):11.1f}"
                f"{statistics.median(cpu):8.1f}{cpu[len(cpu) * 9 // 10]:10.1f}"
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        django.setup()
        from listbuilder.codices.importing import load_starters
        from listbuilder.database import prepare_database

        prepare_database()
        load_starters()
        for ruleset in sys.argv[1:] or [key for key, each in RULESETS.items() if each.battle]:
            measure(ruleset)


if __name__ == "__main__":
    main()
