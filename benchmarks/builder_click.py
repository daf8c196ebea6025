"""Times a click in the builder, from request to response: `python -m benchmarks.builder_click`.

Each unit of each army is opened, three of its options are changed, and each change is undone.
Requests go through all of Django's middleware to a SQLite file. The baseline is the same client
fetching My rosters. Wall time is what a player waits; CPU time is steadier on a busy machine.
"""

import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import django
from lxml import html

from benchmarks import armies

SAVED = armies.SYSTEMS.parent / "rosters" / "9e-chaos-space-marines-2156"
CHANGES_PER_UNIT = 3
CONTROLS = (
    "//*[@id='detail']//input[@type='radio' or @type='checkbox'][not(@checked)]"
    " | //*[@id='detail']//*[@class='stepper'][button[@data-by='1'][not(@aria-disabled)]]"
)


class Player:
    def __init__(self, client: Any, record: Any) -> None:
        self.client, self.url = client, record.get_absolute_url()
        self.version = record.version
        self.samples: dict[str, list[tuple[float, float, int]]] = defaultdict(list)

    def timed(self, kind: str, request: Callable[[], Any]) -> Any:
        from django.db import connection

        queries: list[str] = []

        def count(execute: Any, sql: str, *rest: Any) -> Any:
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            wall, cpu = time.perf_counter(), time.process_time()
            response = request()
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        assert response.status_code == 200, (kind, response.text[:400])
        self.samples[kind].append((wall * 1000, cpu * 1000, len(queries)))
        return response

    def click(self, kind: str, **fields: str) -> Any:
        form = {"version": self.version, **fields}
        response = self.timed(kind, lambda: self.client.post(f"{self.url}parts/", form))
        screen = html.fromstring(response.text)
        self.version = screen.get_element_by_id("state").get("data-version")
        return screen

    def play(self, unit_ids: list[str]) -> None:
        chance = random.Random(1)
        for unit in unit_ids:
            controls = self.click("open a unit", open=unit).xpath(CONTROLS)
            for control in chance.sample(controls, min(CHANGES_PER_UNIT, len(controls))):
                change = {"by": "1"} if control.tag == "span" else {"value": "1"}
                change |= dict(parse_qsl(control.get("data-edit")))
                before = self.version
                self.click("change an option", open=unit, **change)
                if self.version != before:
                    self.click("undo", open=unit, action="undo")
            self.timed("unit list", lambda: self.client.get(f"{self.url}unit-list/"))
            self.timed("baseline", lambda: self.client.get("/rosters/"))


def measure(title: str, roster: Any, data_file: Path) -> None:
    from django.test import Client

    from listbuilder.accounts.models import User
    from listbuilder.codices import library
    from listbuilder.codices.files import read_path
    from listbuilder.codices.importing import import_files
    from listbuilder.rosters import services
    from rules_engine.roster.relink import relink

    revision = import_files(read_path(data_file), origin=title)[0].revision
    owner, client = User.objects.create_user(title), Client()
    client.force_login(owner, backend="django.contrib.auth.backends.ModelBackend")
    record = services.create(owner, relink(roster, library.game_data(revision)), revision)
    report = services.report_for(record)
    player = Player(client, record)
    player.play([top.id for top in report.evaluation.selections if top not in report.settings])
    size = sum(1 for _ in roster.all_selections())
    print(f"\n{title}: {record.points:g} points, {size} selections")
    print(f"{'':18}{'clicks':>7}{'median ms':>11}{'CPU ms':>8}{'CPU, 90%':>10}{'queries':>9}")
    for kind, samples in player.samples.items():
        wall, cpu, queries = (sorted(column) for column in zip(*samples, strict=True))
        print(
            f"{kind:18}{len(samples):7}{statistics.median(wall):11.1f}"
            f"{statistics.median(cpu):8.1f}{cpu[len(cpu) * 9 // 10]:10.1f}{queries[-1]:9}"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ROLLCALL_HOME=home, DJANGO_SETTINGS_MODULE="listbuilder.settings")
        django.setup()
        from listbuilder.database import prepare_database
        from rules_engine.formats.battlescribe.roster_reader import read_saved_roster

        prepare_database()
        saved = read_saved_roster("roster.rosz", (SAVED / "roster.rosz").read_bytes()).roster
        measure(SAVED.name, saved, SAVED / "data.zip")
        measure("11th edition", armies.heaviest_eleventh()[0], armies.SYSTEMS / "wh40k-11e.zip")
        measure("Horus Heresy", armies.heaviest_heresy()[0], armies.SYSTEMS / "heresy-3e.zip")


if __name__ == "__main__":
    main()
