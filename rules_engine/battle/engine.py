"""Checks a command against a battle, and gives the next battle and the events between them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules_engine.battle import state as keys
from rules_engine.battle.commands import Act, Answer, Command, Concede, EndOnTime
from rules_engine.battle.game import Game
from rules_engine.battle.overrides import override
from rules_engine.battle.prompts import Prompt, RefusedCommand
from rules_engine.battle.rules import Action, BattleRules
from rules_engine.battle.run import BY_HAND, Entry, Record, Run, Waiting
from rules_engine.battle.setup import Setup
from rules_engine.battle.state import Call, Event, State, applied, difference, frozen
from rules_engine.battle.table import Table
from rules_engine.combat.roller import DiceSource
from rules_engine.combat.solver import solve

_LUCK_WORK = 2e7
_LUCK_TRIALS = 1_000


@dataclass(frozen=True)
class Pending:
    """A procedure that waits for an answer."""

    call: Call
    start: State
    records: tuple[Record, ...] = ()
    logged: int = 0
    """How many of its events are in the log already."""


@dataclass(frozen=True)
class Battle:
    """A snapshot. `state` is always what the log's events add up to."""

    state: State
    pending: Pending | None = None


@dataclass(frozen=True)
class Step:
    battle: Battle
    events: tuple[Event, ...]
    prompt: Prompt | None = None
    rolled: bool = False
    """Whether dice were thrown or a range measured, so that undoing it takes consent."""


def replay(events: Iterable[Event]) -> State:
    state: State = {}
    for event in events:
        state = applied(state, event.changes)
    return state


class Engine:
    """`dice` is passed with each command; None means that the players roll real dice."""

    def __init__(
        self, setup: Setup, rules: BattleRules, table: Table, *, luck: bool = True
    ) -> None:
        """With `luck`, each attack's event also holds what was to be expected of it."""
        self.setup = setup
        self.rules = rules
        self.table = table
        self.luck = luck
        self._asked: tuple[Pending, Prompt] | None = None
        self._latest = Game(setup, rules, table, {})

    def game(self, battle: Battle) -> Game:
        """The latest is kept, with all that has been worked out from it."""
        if (game := self._latest).state is not battle.state:
            game = self._latest = Game(self.setup, self.rules, self.table, battle.state)
        return game

    def start(self, dice: DiceSource | None) -> Step:
        return self._advance(Battle({}, Pending(("begin",), {})), dice)

    def prompt(self, battle: Battle) -> Prompt | None:
        if battle.pending is None:
            return None
        if self._asked is None or self._asked[0] is not battle.pending:
            prompt = self._run(battle.pending, None)[1]
            # A corrected rule may have nothing left to ask; any answer then lets it go on.
            prompt = prompt or Prompt("carry on", self.game(battle).active, "Carry on")
            self._asked = battle.pending, prompt
        return self._asked[1]

    def actions(self, battle: Battle, player: int) -> list[Action]:
        game = self.game(battle)
        if battle.pending or game.over:
            return []
        return list(game.once(("actions", player), lambda: self.rules.actions(game, player)))

    def execute(self, battle: Battle, command: Command, dice: DiceSource | None) -> Step:
        game = self.game(battle)
        if command.player not in game.players:
            raise RefusedCommand("Only a player of this battle can do that.")
        if game.over:
            raise RefusedCommand("The game is over.")
        if isinstance(command, Act):
            return self._advance(self._acting(battle, command), dice)
        if isinstance(command, Answer):
            return self._advance(self._answering(battle, command), dice, self._wants_dice(battle))
        run, name = Run(game, (), None), game.player_name(command.player)
        if isinstance(command, Concede):
            run.end(f"{name} concedes.", [p for p in game.players if p != command.player])
            return self._by_hand(Battle(battle.state), run)
        if isinstance(command, EndOnTime):
            run.set(keys.AGENDA, (("finish",),))
            run.log(f"{name} calls time.", "override", player=command.player)
            called = self._by_hand(Battle(battle.state), run)
            finished = self._advance(called.battle, dice)
            return replace(finished, events=called.events + finished.events)
        if not self.table.by_hand:
            raise RefusedCommand("On this table nothing is set by hand.")
        override(run, command)
        return self._by_hand(battle, run)

    def restore(self, battle: Battle, earlier: Battle, text: str) -> Step:
        """Go back to an earlier snapshot. The log keeps what was undone, and says so."""
        event = Event("undo", text, difference(battle.state, earlier.state))
        return Step(earlier, (event,), self.prompt(earlier))

    def _wants_dice(self, battle: Battle) -> bool:
        prompt = self.prompt(battle)
        return prompt is not None and prompt.dice is not None

    def _acting(self, battle: Battle, command: Act) -> Battle:
        if prompt := self.prompt(battle):
            name = self.game(battle).player_name(prompt.player)
            raise RefusedCommand(f"{name} has to answer first: {prompt.title}.")
        call = frozen(command.call)
        action = next((a for a in self.actions(battle, command.player) if a.call == call), None)
        if action is None or action.refusal:
            raise RefusedCommand(action.refusal if action else "That cannot be done now.")
        return Battle(battle.state, Pending(action.call, battle.state))

    def _answering(self, battle: Battle, command: Answer) -> Battle:
        prompt = self.prompt(battle)
        if prompt is None or battle.pending is None:
            raise RefusedCommand("Nothing is being asked.")
        if prompt.player != command.player:
            name = self.game(battle).player_name(prompt.player)
            raise RefusedCommand(f"That is for {name} to answer.")
        records = (*battle.pending.records, (prompt.key, prompt.accept(command.answers)))
        return Battle(battle.state, replace(battle.pending, records=records))

    def _by_hand(self, battle: Battle, run: Run) -> Step:
        events = self._events(battle.state, run.entries, run.state)
        pending = battle.pending
        if pending is not None:
            record = (BY_HAND, difference(battle.state, run.state))
            pending = replace(pending, records=(*pending.records, record))
        after = Battle(dict(run.state), pending)
        return Step(after, tuple(events), self.prompt(after))

    def _run(self, pending: Pending, dice: DiceSource | None) -> tuple[Run, Prompt | None]:
        run = Run(Game(self.setup, self.rules, self.table, pending.start), pending.records, dice)
        name, *arguments = pending.call
        try:
            self.rules.procedures[name](run, *arguments)
        except Waiting as waiting:
            return run, waiting.prompt
        return run, None

    def _advance(self, battle: Battle, dice: DiceSource | None, rolled: bool = False) -> Step:
        """Run procedures until one has to ask, or none is left."""
        state, pending, prompt = battle.state, battle.pending, None
        events: list[Event] = []
        while prompt is None and (pending := pending or _next_on_agenda(state)):
            run, prompt = self._run(pending, dice)
            events += self._events(state, run.entries[pending.logged :], run.state)
            rolled = rolled or run.revealed or len(run.records) > len(pending.records)
            state = dict(run.state)
            waiting = replace(pending, records=tuple(run.records), logged=len(run.entries))
            pending = waiting if prompt else None
        if pending and prompt:
            self._asked = pending, prompt
        return Step(Battle(state, pending), tuple(events), prompt, rolled)

    def _events(self, state: State, entries: list[Entry], final: State) -> list[Event]:
        """Changes that nothing was logged for come last, as an event with no text."""
        events = []
        for entry in entries:
            details = entry.details
            if entry.plan is not None and self.luck:
                target = entry.plan.target
                mean = solve(entry.plan, work=_LUCK_WORK, trials=_LUCK_TRIALS).mean_lost
                details = {**details, "expected": mean - target.lost(target.start)}
            events.append(Event(entry.kind, entry.text, difference(state, entry.state), details))
            state = entry.state
        if rest := difference(state, final):
            events.append(Event("state", "", rest))
        return events


def _next_on_agenda(state: State) -> Pending | None:
    path = keys.AGENDA.path()
    agenda = state.get(path, ())
    return Pending(agenda[0], applied(state, {path: agenda[1:] or None})) if agenda else None
