"""A gambit in progress, kept in the browser's session as its players and a log of moves."""

import secrets
from dataclasses import asdict, replace
from typing import Any, Self

from django.http import HttpRequest, QueryDict

from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from listbuilder.rosters.playtest import shop
from rules_engine.errors import RefusedEdit
from rules_engine.rulesets.playtest6 import setup as setups
from rules_engine.rulesets.playtest6.army import kill_points
from rules_engine.rulesets.playtest6.army.plan import terms_for
from rules_engine.rulesets.playtest6.pregame.gambit import Gambit, Player, Stage
from rules_engine.rulesets.playtest6.pregame.roll_off import roll_off
from rules_engine.rulesets.playtest6.stratagems.basket import Basket
from rules_engine.rulesets.playtest6.stratagems.buying import Candidate

SESSION_KEY = "playtest6.gambit"
VERSION = 1
MOST_MOVES = 1000

Document = dict[str, Any]


def roll_d6() -> int:
    return secrets.randbelow(6) + 1


class Sitting:
    """Rosters are copied in at the start, so later edits to them cannot unsettle a game."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.moves: list[Document] = document["moves"]
        self.seats: list[Document] = document["players"]
        self._replay()

    @classmethod
    def begin(
        cls, players: list[tuple[str, Roster | None]], points_limit: float, table: setups.Setup
    ) -> Self:
        return cls(
            {
                "version": VERSION,
                "points_limit": points_limit,
                "table": setups.to_document(replace(table, plan={})),
                "players": [_seat(name, record) for name, record in players],
                "moves": [],
            }
        )

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        document = request.session.get(SESSION_KEY)
        return cls(document) if document and document.get("version") == VERSION else None

    def save(self, request: HttpRequest) -> None:
        request.session[SESSION_KEY] = self.document
        self.document["stamp"] = secrets.token_hex(8)

    @property
    def stamp(self) -> str:
        """Changes with every save. A form that names another was drawn before that save."""
        return str(self.document["stamp"])

    @property
    def roll_off(self) -> list[list[int]]:
        """Each player's dice, if the server rolled them."""
        dice: list[list[int]] = self.moves[0].get("dice", []) if self.moves else []
        return dice

    def planned(self, player: int) -> tuple[int, Basket] | None:
        """The budget and basket in the player's plan that best fit their points."""
        plan = setups.from_document(self.seats[player]["setup"]).plan
        budget = setups.plan_for(plan, self.gambit.budget(player))
        return None if budget is None else (budget, plan[budget])

    def kill_points(self, player: int) -> int:
        """What the player's army and bastions are worth in the rolled band; 0 with no roster."""
        prices, gambit = self.seats[player]["prices"], self.gambit
        if not prices or gambit.band is None:
            return 0
        built = [each.points(gambit.prices) for each in gambit.basket(player).bastions]
        return sum(kill_points.worth(points, gambit.band) for points in (*prices, *built))

    def play(self, posted: QueryDict) -> None:
        """Make the move that a form asks for, or raise and change nothing."""
        if posted.get("do") == "undo":
            del self.moves[-1:]
            self._replay()
        elif len(self.moves) >= MOST_MOVES:
            raise RefusedEdit(f"A gambit holds at most {MOST_MOVES:,} moves. Start a new one.")
        else:
            move = self._move(posted)
            self._apply(move)
            self.moves.append(move)

    def _move(self, posted: QueryDict) -> Document:
        gambit = self.gambit
        verb, _, subject = posted.get("do", "").partition(":")
        match verb:
            case "roll-off":
                rolled = roll_off(len(gambit.players), roll_d6)
                return {"do": "zone", "value": rolled.winner, "dice": list(map(list, rolled.dice))}
            case "zone" | "first":
                return {"do": verb, "value": _number(subject, "Choose a player.")}
            case "bid":
                typed = posted.get("points", "")
                return {"do": verb, "value": _number(typed, "A bid is a whole number of SP.")}
            case "bail":
                return {"do": verb}
            case "seize" | "band":
                die = _number(subject, "Choose the die's face.") if subject else roll_d6()
                return {"do": verb, "value": die}
        if gambit.stage != Stage.BUYING or gambit.to_act is None:
            raise RefusedEdit(f"It is time to {gambit.stage}.")
        basket = shop.edited(self.draft, gambit.terms(gambit.to_act), posted)
        return {"do": "buy" if verb == "buy" else "draft", "basket": basket.to_document()}

    def _replay(self) -> None:
        table = setups.from_document(self.document["table"])
        players = tuple(
            Player(s["name"], tuple(Candidate(**unit) for unit in s["units"]), tuple(s["members"]))
            for s in self.seats
        )
        limit = self.document["points_limit"]
        self.gambit = Gambit(players, limit, table.house_rules, table.long_edge, table.prices)
        self.draft = Basket()
        for move in self.moves:
            self._apply(move)

    def _apply(self, move: Document) -> None:
        gambit, actor = self.gambit, self.gambit.to_act or 0
        match move["do"]:
            case "draft":
                self.draft = Basket.from_document(move["basket"])
                return
            case "zone":
                self.gambit = gambit.choose_zone(move["value"])
            case "bid":
                self.gambit = gambit.bid(actor, move["value"])
            case "bail":
                self.gambit = gambit.bail(actor)
            case "first":
                self.gambit = gambit.give_first_turn(move["value"])
            case "buy":
                self.gambit = gambit.buy(actor, Basket.from_document(move["basket"]))
            case "seize":
                self.gambit = gambit.seize(move["value"])
            case "band":
                self.gambit = gambit.roll_band(move["value"])
        buyer = self.gambit.to_act if self.gambit.stage == Stage.BUYING else None
        planned = None if buyer is None else self.planned(buyer)
        self.draft = planned[1] if planned else Basket()


def _seat(name: str, record: Roster | None) -> Document:
    seat: Document = {"name": name, "roster": "", "units": [], "members": [], "prices": []}
    if record is None:
        return seat | {"setup": setups.to_document(setups.Setup())}
    report = services.report_for(record)
    setup = setups.setup_of(report.roster)
    terms = terms_for(report, setup, 0)
    return seat | {
        "roster": record.name,
        "setup": setups.to_document(setup),
        "units": [asdict(unit) for unit in terms.units],
        "members": list(terms.members),
        "prices": [unit.points for unit in report.units],
    }


def _number(text: str, refusal: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise RefusedEdit(refusal) from None
