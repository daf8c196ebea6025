"""The users. Each reads the page that it was sent, and asks for what its scripts and links would.

`act` is one click. `poll` is what the open page does by itself, every `poll_seconds`.
"""

import json
import random
import re
from html import unescape
from urllib.parse import parse_qsl

from lxml import html

from benchmarks.load import roles
from tests.battles.devices import Device

_STATE = re.compile(r'<div id="state" hidden data-version="(\d+)".*? data-force="([^"]*)"')
_UNITS = re.compile(r'class="unit[ "][^>]*data-node="([^"]+)"')
_OFFERS = re.compile(r'class="offer" .*?data-edit="([^"]+)"')
_TICKS = re.compile(r'<input id="[^"]*" type="(?:radio|checkbox)"[^>]*data-edit="([^"]+)">')
_STEPPERS = re.compile(r'class="stepper" data-edit="([^"]+)"(?:(?!</span>).)*More [^"]*">')
_VERSION = re.compile(r'name="version" value="(\d+)"')
_TO_ENTER = re.compile(r'action="(\S+)"[^>]*quick-score">.*?name="version" value="(\d+)"')
_SCENE = re.compile(r'id="scene"[^{]*(.*?)</script>')

SKETCHES = 5
"""In one drag: half a second of it."""


class Person:
    poll_seconds = None
    clicks = {}
    """How often each method is the next click, relative to the others."""

    def __init__(self, browser, number, morning):
        self.browser, self.number, self.luck = browser, number, random.Random(number)
        self.club, self.event = morning["club"], morning["event"]
        self.own = morning["people"][number] if number >= 0 else morning["host"]

    def arrive(self):
        self.browser.get("Other pages", "/")

    def act(self):
        getattr(self, self.luck.choices(list(self.clicks), list(self.clicks.values()))[0])()

    def pairings(self):
        return self.browser.get("Pairings", f"{self.event}rounds/").text

    def standings(self):
        self.browser.get("Standings", f"{self.event}standings/")

    def overview(self):
        return self.browser.get("Event page", self.event).text

    def elsewhere(self):
        pages = ("/", "/rosters/", "/battles/", "/clubs/", f"{self.event}players/")
        self.browser.get("Other pages", self.luck.choice((*pages, f"{self.event}lists/")))


class Builder(Person):
    """Every other one is at a desk, where the unit list is fetched again after each edit."""

    clicks = {"open": 7, "change": 7, "add": 2, "undo": 2, "arrive": 1, "elsewhere": 1}

    def arrive(self):
        self.opened, self.edits = "", 0
        self._read(self.browser.get("Builder: whole page", self.own["roster"]).text)
        self._unit_list()

    def open(self):
        self.opened = self.luck.choice(_UNITS.findall(self.screen))
        self._send("Builder: open a unit", {})

    def change(self):
        detail = self.screen.partition('<div id="detail">')[2]
        controls = [f"value=1&{edit}" for edit in _TICKS.findall(detail)]
        controls += [f"{edit}&by=1" for edit in _STEPPERS.findall(detail)]
        if controls:
            self._edit(self.luck.choice(controls), 1)
        else:
            self.open()

    def add(self):
        if self.number % 2:
            self._unit_list()
        if offers := _OFFERS.findall(self.offers):
            self._edit(self.luck.choice(offers), 1)

    def undo(self):
        if self.edits:
            self._edit("action=undo", -1)
        else:
            self.change()

    def _edit(self, edit, by):
        before = self.version
        self._send("Builder: edit", dict(parse_qsl(unescape(edit))))
        if self.version != before:
            self.edits += by
            if not self.number % 2:
                self._unit_list()

    def _send(self, kind, fields):
        fields |= {"open": self.opened, "version": self.version}
        self._read(self.browser.post(kind, f"{self.own['roster']}parts/", fields).text)

    def _read(self, screen):
        state = _STATE.search(screen)
        self.browser.expect(state, "the builder's screen")
        self.screen, (self.version, self.force) = screen, state.groups()

    def _unit_list(self):
        path = f"{self.own['roster']}unit-list/?force={self.force}"
        self.offers = self.browser.get("Builder: unit list", path).text


class Entrant(Person):
    """One of two opponents reports their game, and the other confirms it."""

    clicks = {"pairings": 5, "standings": 4, "overview": 2, "my_table": 2, "result": 4}
    clicks |= {"about_the_club": 2, "elsewhere": 1}
    has_answered = False

    def my_table(self):
        return self.browser.get("My table", f"{self.event}table/").text

    def about_the_club(self):
        page = self.luck.choice((self.club, f"{self.club}ratings/", self.own["page"]))
        self.browser.get("Club, ratings, player", page)

    def result(self):
        if self.has_answered:
            self.my_table()
        elif self.number % 2:
            self._confirm()
        else:
            self._report()

    def _report(self):
        page = self.browser.get("Result: the form", self.own["game"]).text
        scores = {"score_a": self.luck.randrange(21), "score_b": self.luck.randrange(21)}
        self._answer({"do": "report", "version": _VERSION.search(page)[1], **scores}, "Reported.")

    def _confirm(self):
        if version := _VERSION.search(self.my_table()):
            self._answer({"do": "confirm", "version": version[1]}, "Result confirmed.")

    def _answer(self, fields, thanks):
        self.has_answered = True
        self.browser.post("Result: report, confirm", self.own["game"], fields)
        self.browser.expect(thanks in self.overview(), thanks)


class Organiser(Person):
    """Types in the results of those who are not entrants, with the projector on."""

    clicks = {"enter": 3, "overview": 1, "standings": 1}
    poll_seconds = 10

    def __init__(self, browser, morning):
        super().__init__(browser, -1, morning)
        people = enumerate(morning["people"])
        self.games = {each["game"] for n, each in people if roles.role_of(n) != roles.ENTRANT}

    def arrive(self):
        self.page = self.pairings()

    def poll(self):
        self.browser.get("Pairings", f"{self.event}projector/", HX_Request="true")

    def enter(self):
        for game, version in _TO_ENTER.findall(self.page):
            if game in self.games:
                fields = {"do": "enter", "version": version, "score_a": 12, "score_b": 8}
                self.browser.post("Result: report, confirm", game, fields)
                self.page = self.pairings()
                self.browser.expect(f'action="{game}"' not in self.page, "the result to be in")
                return
        self.arrive()


class Player(Person):
    """Has a battle open on a phone, and presses one of the buttons on offer."""

    poll_seconds = 1

    def arrive(self):
        page = self.browser.get("Battle: screen", self.own["battle"]).text
        self.poll_path = re.search(r'data-poll="([^"]+)"', page)[1]
        self._read(page)

    def poll(self):
        if self.browser.get("Battle: poll", self.poll_path).text != self.version:
            self._look()

    def act(self):
        phone = Device()
        phone.screen = html.fromstring(self.screen)
        if not any(phone.choices()):
            sheet = f"{self.own['battle']}players/{self.number % 2}/"
            self.browser.get("Battle: screen", sheet)
            return
        path, fields = phone.tap_at_random(self.luck, moves_on=0.4)
        self._command(path, fields)

    def _command(self, path, fields):
        """409 is the right answer when the opponent's command arrived first."""
        answer = self.browser.post("Battle: command", self.own["battle"] + path, fields, (200, 409))
        if answer.status == 200:
            self._read(answer.text)
        else:
            self._look()

    def _look(self):
        path = f"{self.own['battle']}screen/?seen={self.seen}"
        self._read(self.browser.get("Battle: screen", path).text)

    def _read(self, screen):
        version = re.search(r'data-version="(\d+)"', screen)
        self.browser.expect(version, "the battle's screen")
        self.screen, self.version = screen, version[1]
        self.seen = re.search(r'data-seen="(\d+)"', screen)[1]


class Commander(Player):
    """Plays on the map: drags a unit where one can be moved, with a sketch at each step."""

    def act(self):
        scene = json.loads(_SCENE.search(self.screen)[1])
        drags = [each for each in (scene["asked"], *scene["moves"]) if each and each["fields"]]
        if not (drags and self.luck.random() < 0.7 and self._drag(scene, self.luck.choice(drags))):
            super().act()

    def _drag(self, scene, drag):
        field, path = drag["fields"][0], f"{self.own['battle']}sketch/"
        form = {"seen": self.seen, "player": drag["player"], "held": field["key"], "do": "answer"}
        if "call" in drag:
            form |= {"do": "act", "call": drag["call"], "dragged": 1}
        pieces = (piece for piece in scene["pieces"] if piece["id"] == field.get("unit"))
        poses = [model["pose"] for piece in pieces for model in piece["models"] if model["pose"]]
        edge = self.luck.uniform(6, scene["width"] - 6), self.luck.choice((4, scene["depth"] - 4))
        x, y = poses[0][:2] if poses else edge
        for step in range(SKETCHES):
            form[field["name"]] = json.dumps(
                ["to", x, y + (step if y < scene["depth"] / 2 else -step)]
            )
            answer = self.browser.post("Battle: dragging", path, form, (200, 409))
        if answer.status != 200 or json.loads(answer.text)["fault"]:
            return False
        self._command("command/", form)
        return True


def crowd(morning, browser_for):
    """Everybody, given a function from a session's key to a browser."""
    kinds = {roles.BUILDER: Builder, roles.ENTRANT: Entrant, roles.ON_SCREEN: Commander}
    people = [
        kinds.get(roles.role_of(n), Player)(browser_for(each["session"]), n, morning)
        for n, each in enumerate(morning["people"])
    ]
    return [*people, Organiser(browser_for(morning["host"]["session"]), morning)]
