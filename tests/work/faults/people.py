"""People who keep using the pages whatever happens, and remember what they were told."""

import itertools
import random
import threading
import time
from collections import Counter

import urllib3
from lxml import html

from tests.battles.devices import Device
from tests.codices import data
from tests.work.faults.records import ARMIES, UNITS

CSRF = "c" * 32
CLEAR = ("cannot reach its database", "disk is full", "interrupted", "could not be written")


class NoAnswer(Exception):
    """The server is gone, or said clearly that it cannot do this now."""


class Browser:
    def __init__(self, stage):
        self.stage, self.told = stage, Counter()

    def ask(self, path, fields=None, *, with_files=False):
        cookie = f"sessionid={self.stage.seeded['session']}; csrftoken={CSRF}"
        options = {"headers": {"Cookie": cookie, "X-CSRFToken": CSRF}, "retries": False}
        with urllib3.PoolManager(timeout=120) as pool:
            try:
                if fields is None:
                    response = pool.request("GET", self.stage.url + path, **options)
                else:
                    options |= {"fields": fields, "encode_multipart": with_files}
                    response = pool.request("POST", self.stage.url + path, **options)
            except (urllib3.exceptions.NewConnectionError, urllib3.exceptions.ProtocolError):
                raise NoAnswer from None
        text = response.data.decode(errors="replace")
        if response.status >= 400:
            said = [words for words in CLEAR if words in text]
            assert response.status == 503, f"{path}: {response.status} {text[-900:]}"
            assert said, f"{path}: {text[-900:]}"
            self.told[said[0]] += 1
            raise NoAnswer
        return response

    def page(self, path, fields=None):
        return html.fromstring(self.ask(path, fields).data)


class Person(threading.Thread):
    """Does `act` over and over. What the server holds must be one of the states `possible`."""

    def __init__(self, stage):
        super().__init__(daemon=True)
        self.browser, self.confirmed, self.possible = Browser(stage), 0, None
        self.fault, self.leaving, self.cut_short = None, False, 0
        self.is_waiting = False
        """For a change that they have asked for."""

    def run(self):
        while not self.leaving and not self.fault:
            try:
                self.act()
            except NoAnswer:
                time.sleep(0.2)
            except Exception as fault:
                self.fault = fault
            time.sleep(self.browser.stage.pause)

    def change(self, before, after, request):
        """A change that was not answered may have been made or not; one that was, must stay."""
        assert before in (self.possible or [before]), f"{self}: {before}, not in {self.possible}"
        self.possible, self.is_waiting = [before, after], True
        try:
            answer = request()
        except NoAnswer:
            self.cut_short += 1
            raise
        finally:
            self.is_waiting = False
        self.possible = [after]
        self.confirmed += 1
        return answer


class Builder(Person):
    roster = None

    def act(self):
        if not self.roster:
            made = self.browser.ask("/rosters/example/", {"example": ARMIES["army"]})
            self.roster = made.headers["Location"]
        version = int(self.browser.page(self.roster).get_element_by_id("state").get("data-version"))
        points = self.browser.stage.seeded["points"]
        edit = {"action": "limit", "key": points, "value": 2000 + version, "version": version}
        self.change(version, version + 1, lambda: self.browser.ask(f"{self.roster}parts/", edit))


class Organiser(Person):
    def act(self):
        round_ = f"{self.browser.stage.seeded['event']}rounds/1/"
        is_paired = b"Discard these pairings" in self.browser.ask(round_).data
        path, fields = ("change/", {"do": "discard"}) if is_paired else ("pair/", {"do": "pair"})
        self.change(is_paired, not is_paired, lambda: self.browser.ask(round_ + path, fields))


class Opponent(Person):
    battle = None

    def act(self):
        if not self.battle:
            made = self.browser.ask("/battles/new/", {**ARMIES, "devices": "one"})
            self.battle, self.possible = made.headers["Location"], None
        phone = Device()
        phone.screen = self.browser.page(f"{self.battle}screen/")
        if not any(phone.choices()):
            self.battle = None
            return
        path, fields = phone.tap_at_random(random, moves_on=1)
        pairs = [(name, each) for name, value in fields.items() for each in _listed(value)]
        seen = int(phone.seen)
        self.change(seen, seen + 1, lambda: self.browser.ask(self.battle + path, pairs))


def _listed(value):
    return value if isinstance(value, list) else [value]


class Importer(Person):
    """Every import that was accepted must end: stored, or with a clear word that it failed."""

    job, failed = None, 0
    _prices = itertools.count(1)

    def act(self):
        if not self.job:
            files = {"uploads": ("game.zip", data.zipped(self.game()))}
            self.job = self.browser.ask("/data/import/", files, with_files=True).headers["Location"]
        text = self.browser.ask(self.job).data.decode()
        self.is_waiting = "<progress" in text and "Waiting to start" not in text
        if "<progress" in text:
            time.sleep(0.05)
        elif "Imported Skirmish" in text or "was already here" in text:
            self.job, self.confirmed = None, self.confirmed + 1
        else:
            assert any(words in text for words in CLEAR), text[-2000:]
            self.job, self.failed = None, self.failed + 1

    def game(self):
        units = "".join(
            f'<selectionEntry id="u{n}" name="Unit {n}" type="unit"><categoryLinks>'
            f'<categoryLink id="c{n}" targetId="line" primary="true"/></categoryLinks>'
            "</selectionEntry>"
            for n in range(UNITS - 1)
        )
        own = data.catalogue(price=next(self._prices))
        own = own.replace(b"<selectionEntries>", f"<selectionEntries>{units}".encode(), 1)
        return [("game.gst", data.system()), ("wardens.cat", own)]
