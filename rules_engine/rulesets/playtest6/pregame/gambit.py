"""The Tactical Gambit, from the choice of zones to the kill-point band (R173 to R178).

Players are numbered clockwise from 0. Each move returns a new `Gambit`, or raises `RefusedMove`.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import ceil

from rules_engine.errors import RollcallError
from rules_engine.rulesets.playtest6.army import kill_points
from rules_engine.rulesets.playtest6.house_rules import HouseRules
from rules_engine.rulesets.playtest6.stratagems import buying
from rules_engine.rulesets.playtest6.stratagems.basket import Basket
from rules_engine.rulesets.playtest6.stratagems.bastion import Prices
from rules_engine.rulesets.playtest6.stratagems.buying import MOST_POINTS, Candidate, Terms
from rules_engine.rulesets.playtest6.stratagems.catalogue import STANDARD_LONG_EDGE, STRATAGEMS

DEPLOYS_LAST = "orbital-surveillance"


class RefusedMove(RollcallError):
    """The rules do not allow this move now."""


class Stage(StrEnum):
    """In order. Each value ends the sentence “It is time to …”."""

    ZONES = "choose deployment zones"
    BIDDING = "bid"
    FIRST_TURN = "decide who goes first"
    BUYING = "buy stratagems"
    SEIZING = "roll to Seize the Initiative"
    DEPLOYING = "deploy, then roll for the kill-point band"
    READY = "play"


@dataclass(frozen=True)
class Player:
    """A player, or a team that acts as one."""

    name: str
    units: tuple[Candidate, ...] = ()
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Gambit:
    players: tuple[Player, ...]
    points_limit: float
    house_rules: HouseRules = field(default_factory=HouseRules)
    long_edge: int = STANDARD_LONG_EDGE
    prices: Prices = field(default_factory=Prices)

    opener: int | None = None
    """Who chose a zone first, and so opens the bidding and deploys first."""
    calls: tuple[tuple[int, int | None], ...] = ()
    """Each bid in order: the player and the SP, or None for bailing out."""
    chosen_first: int | None = None
    bought: tuple[tuple[int, Basket], ...] = ()
    seize_die: int | None = None
    band: int | None = None

    def __post_init__(self) -> None:
        if len(self.players) < 2:
            raise RefusedMove("The Tactical Gambit needs at least two players.")

    @property
    def stage(self) -> Stage:
        if self.opener is None:
            return Stage.ZONES
        if self.winner is None:
            return Stage.BIDDING
        if not self.turn_order:
            return Stage.FIRST_TURN
        if self._buyers():
            return Stage.BUYING
        if self.house_rules.seize_the_initiative and self.high_bid and self.seize_die is None:
            return Stage.SEIZING
        return Stage.DEPLOYING if self.band is None else Stage.READY

    @property
    def to_act(self) -> int | None:
        """Whose move it is; None where it is nobody's in particular."""
        match self.stage:
            case Stage.BIDDING if not self.calls:
                return self.opener
            case Stage.BIDDING:
                following = self._clockwise(self.calls[-1][0] + 1)
                return next(player for player in following if not self.has_bailed(player))
            case Stage.FIRST_TURN | Stage.SEIZING:
                return self.winner
            case Stage.BUYING:
                return self._buyers()[0]
            case Stage.DEPLOYING:
                return self.turn_order[0]
        return None

    @property
    def high_bid(self) -> int | None:
        return max((bid for _, bid in self.calls if bid is not None), default=None)

    @property
    def lowest_raise(self) -> int:
        return 0 if self.high_bid is None else self.high_bid + 1

    def last_bid(self, player: int) -> int | None:
        own = (bid for bidder, bid in self.calls if bidder == player and bid is not None)
        return max(own, default=None)

    def has_bailed(self, player: int) -> bool:
        return (player, None) in self.calls

    @property
    def winner(self) -> int | None:
        left = [player for player in range(len(self.players)) if not self.has_bailed(player)]
        return left[0] if len(left) == 1 else None

    @property
    def turn_order(self) -> tuple[int, ...]:
        """Of two players the winner decides; of more, the winner starts. Empty until known."""
        first = self.chosen_first if len(self.players) == 2 else self.winner
        return () if first is None else self._clockwise(first)

    @property
    def deployment_order(self) -> tuple[int, ...]:
        order = self._clockwise(self.opener or 0)
        return tuple(sorted(order, key=lambda player: self.basket(player).times(DEPLOYS_LAST)))

    def share(self, player: int, winner: int) -> int:
        """The SP that a player gets if the bidding ends here, with this winner."""
        if player == winner:
            return 0
        bid = self.high_bid or 0
        if len(self.players) > 2:
            places_before_last = self._clockwise(winner)[::-1].index(player)
            return ceil(bid / (1 << places_before_last))
        own = self.last_bid(player) or 0
        return bid + (ceil(own / 4) if self.house_rules.bailers_quarter else 0)

    @property
    def seize_prize(self) -> int:
        return ceil((self.high_bid or 0) / 4)

    def budget(self, player: int) -> int:
        if player == self.winner:
            return self.seize_prize if self.seize_die == 6 else 0
        return 0 if self.winner is None else self.share(player, self.winner)

    def basket(self, player: int) -> Basket:
        return dict(self.bought).get(player, Basket())

    def terms(self, player: int) -> Terms:
        """Seized points buy only what nobody has taken, repeatable or not (R177)."""
        closed = {
            purchase.key: self.players[buyer].name
            for buyer, basket in self.bought
            for purchase in basket.purchases
            if buyer != player
            and (player == self.winner or not STRATAGEMS[purchase.key].repeatable)
        }
        buyer, budget = self.players[player], self.budget(player)
        return Terms(
            budget,
            self.points_limit,
            self.long_edge,
            self.prices,
            buyer.units,
            buyer.members,
            closed,
        )

    def choose_zone(self, player: int) -> Gambit:
        """`player` won the roll-off."""
        self._expect(Stage.ZONES)
        return replace(self, opener=self._known(player))

    def bid(self, player: int, points: int) -> Gambit:
        self._expect(Stage.BIDDING, player)
        if points < 0:
            raise RefusedMove("A bid cannot be less than 0 SP.")
        if points < self.lowest_raise:
            raise RefusedMove(
                f"A raise must be higher than the last bid of {self.high_bid} SP. "
                f"Bid {self.lowest_raise} or more, or bail out."
            )
        if points > MOST_POINTS:
            raise RefusedMove(f"A bid cannot be more than {MOST_POINTS} SP.")
        return replace(self, calls=(*self.calls, (player, points)))

    def bail(self, player: int) -> Gambit:
        self._expect(Stage.BIDDING, player)
        if not self.calls:
            raise RefusedMove(f"{self.players[player].name} must open the bidding, at 0 or more.")
        return replace(self, calls=(*self.calls, (player, None)))

    def give_first_turn(self, player: int) -> Gambit:
        """The winner names who goes first."""
        self._expect(Stage.FIRST_TURN)
        return replace(self, chosen_first=self._known(player))

    def buy(self, player: int, basket: Basket) -> Gambit:
        """All that a player buys. Points left over are lost."""
        self._expect(Stage.BUYING, player)
        if faults := buying.faults(basket, self.terms(player)):
            raise RefusedMove(" ".join(faults))
        return replace(self, bought=(*self.bought, (player, basket)))

    def seize(self, die: int) -> Gambit:
        self._expect(Stage.SEIZING)
        return replace(self, seize_die=_face(die))

    def roll_band(self, die: int) -> Gambit:
        self._expect(Stage.DEPLOYING)
        return replace(self, band=kill_points.band_for(_face(die)))

    def _buyers(self) -> list[int]:
        """Those yet to buy: the largest share first, and the winner's seized points last."""
        done = dict(self.bought)
        order = self._clockwise(self.winner or 0)[::-1]
        return [player for player in order if player not in done and self.budget(player)]

    def _clockwise(self, first: int) -> tuple[int, ...]:
        return tuple((first + step) % len(self.players) for step in range(len(self.players)))

    def _known(self, player: int) -> int:
        if player not in range(len(self.players)):
            raise RefusedMove("There is no such player.")
        return player

    def _expect(self, stage: Stage, player: int | None = None) -> None:
        if self.stage != stage:
            raise RefusedMove(f"It is time to {self.stage}, not to {stage}.")
        if player is None or self.to_act is None or self._known(player) == self.to_act:
            return
        if stage == Stage.BIDDING and self.has_bailed(player):
            raise RefusedMove(f"{self.players[player].name} has bailed out of the bidding.")
        raise RefusedMove(f"It is {self.players[self.to_act].name}'s turn to {stage}.")


def _face(die: int) -> int:
    if die not in range(1, 7):
        raise RefusedMove("A D6 shows a number from 1 to 6.")
    return die
