"""Who holds each objective, and victory points within their caps."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import AtObjective, names
from rules_engine.battle.run import Run
from rules_engine.battle.state import SCORE, Key
from rules_engine.combat.rules import Setting
from rules_engine.rulesets.turns import state, units
from rules_engine.rulesets.turns.edition import edition
from rules_engine.rulesets.turns.queries import ModelsAtObjective, Presence

PRIMARY, PAINTED = "Primary", "Painted army"
OBJECTIVES = Setting("objectives", "Objectives", "choice", tuple((n, n) for n in "546"))
_RANGE = 3

HOLDER: Key[int | None] = Key("holder", None)
SECURED: Key[int | None] = Key("secured", None)
_PRESENT: Key[tuple[int, ...] | None] = Key("present", None)
_CONTESTING: Key[state.Names] = Key("contesting", ())
"""Like the three before it, kept for each objective: what the players last said."""


def objectives(game: Game) -> range:
    chosen = game.setup.options.get(OBJECTIVES.key, "")
    return range(1, int(chosen if chosen in dict(OBJECTIVES.choices) else "5") + 1)


def held(game: Game, player: int) -> list[int]:
    return [number for number in objectives(game) if game.get(HOLDER, number) == player]


def _counts(game: Game, unit: str) -> bool:
    rules = edition(game)
    return any(rules.claim(game, p, game.alive(p))[1] for p in units.members(game, unit))


def survey(run: Run, player: int) -> None:
    """One form for all objectives. Only where both players stand are models counted."""
    everybody = units.units(run)
    able = tuple(unit for unit in everybody if _counts(run, unit))
    queries = {}
    for number in objectives(run):
        last = run.get(_PRESENT, number)
        home = (number - 1,) if number <= len(run.players) else ()
        queries[f"objective{number}"] = Presence(
            number, _RANGE, able, home if last is None else last
        )
    idle = names(run, (unit for unit in everybody if unit not in able))
    text = f"Leave out {idle}, which cannot hold one." if idle else ""
    prompt = Prompt("objectives", player, "Who is in range of each objective?", text=text)
    answers = run.survey(prompt, **queries)
    for number in objectives(run):
        present = answers[f"objective{number}"]
        run.set(_PRESENT, present, number)
        holder = _contest(run, player, number, able) if present[1:] else next(iter(present), None)
        if holder is None:
            holder = run.get(SECURED, number)
        elif holder != run.get(SECURED, number):
            run.set(SECURED, None, number)
        run.set(HOLDER, holder, number)
    tally = (f"{run.player_name(p)} {len(held(run, p))}" for p in run.players)
    run.log(f"Objectives held: {', '.join(tally)}.")


def _contest(run: Run, player: int, number: int, able: tuple[str, ...]) -> int | None:
    title = f"Objective {number} is contested"
    near = AtObjective(number, _RANGE, able, run.get(_CONTESTING, number))
    there = run.survey(Prompt("contest", player, title), units=near)["units"]
    run.set(_CONTESTING, there, number)
    models = {piece: 1 for unit in there for piece in units.members(run, unit)}
    queries = {
        piece: ModelsAtObjective(number, _RANGE, piece)
        for piece in models
        if units.size(run, piece) > 1
    }
    models |= run.survey(
        Prompt("count", player, f"Models in range of objective {number}"), **queries
    )
    outranks, weights = [False, False], [0, 0]
    for piece, count in models.items():
        first, weight = edition(run).claim(run, piece, count)
        outranks[run.owner(piece)] |= first and weight > 0
        weights[run.owner(piece)] += weight
    ours, theirs = zip(outranks, weights, strict=True)
    run.log(f"Objective {number}: {weights[0]} against {weights[1]}.")
    return None if ours == theirs else int(theirs > ours)


def room(game: Game, player: int, kind: str, in_round: int) -> int:
    """How many more points of a kind the caps allow."""
    scored = [(when, why.partition(":")[0], vp) for when, why, vp in game.get(SCORE, player)]
    left = (
        cap.most
        - sum(
            points
            for when, its_kind, points in scored
            if its_kind in cap.kinds and (when == in_round or not cap.each_round)
        )
        for cap in edition(game).caps
        if kind in cap.kinds
    )
    return max(0, min(left))


def score_primary(run: Run, player: int, reason: str, points: int) -> None:
    allowed = min(points, room(run, player, PRIMARY, run.round))
    run.score(player, f"{PRIMARY}: {reason}", allowed)
    if allowed < points:
        run.log(f"The cap on primary points takes {points - allowed} off.", player=player)
