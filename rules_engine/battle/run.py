"""One run of a procedure: how rules ask, roll and change the game.

A procedure is a plain function, such as one shooting attack from declaration to morale. When it
needs an answer that has not been given, it stops. Once the answer comes it is run again from its
start, with every earlier answer and die replayed. So a procedure must depend only on its `Run`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.state import Call, Key, Lifetime, State, applied
from rules_engine.battle.table import Query
from rules_engine.combat import roller
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan
from rules_engine.combat.roller import DiceSource, Handful, Request, Rolled, Throw
from rules_engine.combat.rolls import Roll, amount

T = TypeVar("T")

Record = tuple[str, Mapping[str, Any]]
"""A prompt's key and its answer."""
BY_HAND = "by hand"
"""The key of a record that holds changes made by the players while a prompt was open."""


class Waiting(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


@dataclass(frozen=True)
class Entry:
    """Something logged, with the state as it then stood."""

    kind: str
    text: str
    details: Mapping[str, Any]
    state: State
    plan: Plan | None = None
    """For an attack, so that its odds are worked out only once, when it is first logged."""


class Run(Game):
    def __init__(self, game: Game, records: Sequence[Record], dice: DiceSource | None) -> None:
        """With no `dice`, the players roll real ones."""
        self._values = dict(game.state)
        super().__init__(game.setup, game.rules, game.table, self._values)
        self.records = list(records)
        self.entries: list[Entry] = []
        self.revealed = False
        """Whether something was measured that a player may not know before committing to it."""
        self._used = 0
        self._dice = dice
        self._queued = 0
        self._outcome_only = False

    def set(self, key: Key[T], value: T, owner: str | int = "") -> None:
        self._known.clear()
        if value == key.default:
            self._values.pop(key.path(owner), None)
        else:
            self._values[key.path(owner)] = value

    def log(self, text: str, kind: str = "note", **details: Any) -> None:
        """An event, which carries every change since the last."""
        self.entries.append(Entry(kind, text, details, dict(self._values)))

    def then(self, *call: Any) -> None:
        """Run another procedure after this one, before those that were already waiting.

        Long sequences should be split this way, since each answer reruns its procedure.
        """
        agenda: tuple[Call, ...] = self.get(keys.AGENDA)
        self.set(keys.AGENDA, (*agenda[: self._queued], call, *agenda[self._queued :]))
        self._queued += 1

    def ask(self, prompt: Prompt) -> Answers:
        """For choices. What depends on position goes through `survey`."""
        answers = self._recorded(prompt.key)
        if answers is None:
            raise Waiting(prompt)
        return {**prompt.defaults, **answers}

    def pick(self, player: int, title: str, field: Field, *units: str) -> Any:
        """Ask one thing; a choice of one possibility is not asked."""
        if field.kind == "choice" and len(field.choices) == 1:
            return field.default
        return self.ask(Prompt(field.key, player, title, (field,), units=units))[field.key]

    def survey(self, prompt: Prompt, **queries: Query) -> Answers:
        return self.table.survey(self, prompt, queries)

    def _recorded(self, key: str) -> Answers | None:
        """Records that do not match, because a rule has been corrected since, are dropped."""
        while self._used < len(self.records):
            found, answers = self.records[self._used]
            if found == BY_HAND:
                changed = applied(self._values, answers)
                self._values.clear()
                self._values.update(changed)
                self._known.clear()
            elif found != key:
                self.records[self._used :] = [
                    r for r in self.records[self._used :] if r[0] == BY_HAND
                ]
                continue
            self._used += 1
            if found == key:
                return answers
        return None

    def throw_for(self, player: int, request: Request) -> Sequence[int]:
        roll = request.roll
        key = f"dice {request.throws * roll.dice}D{roll.sides}"
        answers = self._recorded(key)
        if answers is None:
            if self._dice is None:
                step = f"{'re-roll ' if request.reroll else ''}{roll.step}"
                title = step if step == request.pool else f"{request.pool}: {step}"
                raise Waiting(Prompt(key, player, title, text=" ".join(roll.why), dice=request))
            answers = {"faces": tuple(self._dice.throw(request))}
            self.records.append((key, answers))
            self._used += 1
        self._outcome_only |= bool(answers.get("outcome_only"))
        faces: Sequence[int] = answers["faces"]
        return faces if request.reroll else self.rules.second_chance(self, player, request, faces)

    def roll(self, player: int, name: str, roll: Roll, throws: int = 1) -> list[Throw]:
        """Throw and log one handful, with its re-rolls. What its results lead to is not rolled."""
        if throws <= 0:
            return []
        thrown = roller.throw(Request(name, roll, throws), _Hands(self, player, player))
        self._log_dice(name, player, [Handful(name, *roll.label, thrown)])
        return thrown

    def total(self, player: int, name: str, dice: Dice, why: Iterable[str] = ()) -> int:
        """Roll for a number, such as a charge."""
        if not dice.count:
            return dice.bonus
        [throw] = self.roll(player, name, amount(name, dice, lambda _: (), why))
        return sum(throw.faces) + dice.bonus

    def attack(self, plan: Plan, player: int, target: str, attacker: str = "") -> Rolled:
        """Roll a plan. The caller reads the casualties from its final state, with `set_wounds`."""
        rolled = roller.play(plan, _Hands(self, player, self.owner(target)))
        text = f"{self.name(target)}: {rolled.handfuls[0].pool if rolled.handfuls else 'no dice'}"
        if attacker:
            text = f"{self.name(attacker)} attacks {self.name(target)}."
        lost = plan.target.lost(rolled.state) - plan.target.lost(plan.target.start)
        about = {
            "attacker": attacker,
            "target": target,
            "lost": lost,
            "not_applied": plan.not_applied,
        }
        self._log_dice(text, player, rolled.handfuls, plan, **about)
        return rolled

    def _log_dice(
        self, text: str, player: int, handfuls: list[Handful], plan: Plan | None = None, **more: Any
    ) -> None:
        details = {"player": player, "handfuls": [_shown(each) for each in handfuls], **more}
        if self._outcome_only:
            details["outcome_only"], self._outcome_only = True, False
        kind = "attack" if plan else "dice"
        self.entries.append(Entry(kind, text, details, dict(self._values), plan))

    def set_wounds(self, unit: str, wounds: Sequence[int], by: str = "") -> None:
        """Record what each of a unit's models has left, and who did it."""
        before, alive = self.wounds(unit), self.alive(unit)
        if tuple(wounds) == before:
            return
        self.set(keys.WOUNDS, tuple(wounds), unit)
        self.table.models_removed(self, unit)
        slain, lost = alive - self.alive(unit), sum(before) - sum(wounds)
        number, noun = (abs(slain), "model") if slain else (abs(lost), "wound")
        what = f"{'loses' if lost > 0 else 'regains'} {number} {noun}{'s' * (number != 1)}"
        if not lost and not slain:
            what = "changes which models are hurt"
        text = f"{self.name(unit)} {what if self.alive(unit) else 'is destroyed'}."
        self.log(text, "casualties", unit=unit, by=by, slain=slain, lost=lost)

    def set_condition(self, unit: str, condition: str, present: bool = True) -> None:
        others = tuple(c for c in self.get(keys.CONDITIONS, unit) if c != condition)
        if present != self.has(unit, condition):
            self.set(keys.CONDITIONS, (*others, condition) if present else others, unit)
            self.log(
                f"{self.name(unit)} is {'' if present else 'no longer '}{condition}.", unit=unit
            )

    def score(self, player: int, reason: str, points: int, held_by: str = "") -> None:
        """`held_by` is the unit that earns them by holding ground."""
        if points:
            scored = (*self.get(keys.SCORE, player), (self.round, reason, points))
            self.set(keys.SCORE, scored, player)
            earned = {"held_by": held_by, "points": points} if held_by else {}
            text = f"{self.player_name(player)} scores {points}: {reason}."
            self.log(text, "score", player=player, **earned)

    def begin(self, phase: str, player: int | None = None, number: int | None = None) -> None:
        """Start a phase; with `player` also that player's turn, and with `number` also a round."""
        ended: list[Lifetime] = ["phase"]
        if player is not None:
            ended.append("turn")
            self.set(keys.ACTIVE, player)
        if number is not None:
            ended.append("round")
            self.set(keys.ROUND, number)
        for path in [path for path in self._values if path.partition("/")[0] in ended]:
            del self._values[path]
        self.set(keys.PHASE, phase)
        turn = f"{self.rules.round_name} {self.round}, {self.player_name(self.active)}: "
        self.log(f"{turn if self.round else ''}{phase}", "phase")

    def end(self, reason: str, winners: Iterable[int] | None = None) -> None:
        """By default the most victory points win, and a tie for the most is a draw."""
        if winners is None:
            best = max(map(self.victory_points, self.players))
            leaders = [player for player in self.players if self.victory_points(player) == best]
            winners = leaders if len(leaders) == 1 else ()
        self.set(keys.WINNERS, tuple(winners))
        self.set(keys.ENDING, reason)
        self.set(keys.AGENDA, ())
        names = " and ".join(map(self.player_name, self.get(keys.WINNERS)))
        self.log(f"{reason} {f'Victory for {names}.' if names else 'It is a draw.'}", "end")


@dataclass
class _Hands:
    """Hands each roll of a plan to the player who makes it."""

    run: Run
    attacker: int
    defender: int

    def throw(self, request: Request) -> Sequence[int]:
        damage = any(result.amount for result in request.roll.results.values())
        # Saves that are applied in the order of their dice are rolled with the attacks.
        saving = (request.by_target and not damage) or request.roll.step == "Save"
        return self.run.throw_for(self.defender if saving else self.attacker, request)


def _shown(handful: Handful) -> dict[str, Any]:
    throws = [
        (t.faces, t.result.passed, t.result.note, t.result.amount, t.first) for t in handful.throws
    ]
    return {
        "pool": handful.pool,
        "step": handful.step,
        "need": handful.need,
        "why": handful.why,
        "throws": throws,
    }
