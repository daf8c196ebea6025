"""The Heart of Battle: objectives, Vanguard, and the points that are scored once."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import AtObjective
from rules_engine.battle.rules import Mission
from rules_engine.battle.run import Run
from rules_engine.rulesets.heresy3.battle import checks, state
from rules_engine.rulesets.heresy3.battle.queries import ModelsAtObjective, Moment, WasAtObjective
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop, figures_of, troops

HEART = Mission(
    "heart",
    "The Heart of Battle",
    "Four Battle Turns over three objectives, with the best at the centre. Scored for you.",
)
BY_HAND = Mission(
    "by-hand", "Another mission", "Four Battle Turns. You set the table and enter the points."
)

MARKERS = {1: 3, 2: 1, 3: 1}
"""What each is worth."""
_HOLDING_RANGE = 3
_BONUS = 3
_MOST_BY_HAND = 99
_PRIZES = {
    "high command": "Slay the Warlord",
    "warlord": "Giant Killer",
    "lord of war": "Giant Killer",
    "lords of war": "Giant Killer",
}


def is_scored(game: Game) -> bool:
    return game.setup.mission != BY_HAND.key


def can_hold(troop: Troop) -> bool:
    disgraced = any(model.id in troop.game.get(state.DISGRACED) for model in troop.figures)
    barred = troop.any_is("vehicle", "cavalry", "automata") or troop.any_has("Heedless")
    return troop.on_table and not (troop.statuses or disgraced or troop.locked or barred)


def victory(run: Run) -> None:
    """The active player scores each marker. A unit holds one at most, so the best comes first."""
    if not is_scored(run):
        score_by_hand(run, run.active, "Mission")
        return
    able = {troop.id: troop for troop in troops(run) if can_hold(troop)}
    if not any(troop.player == run.active for troop in able.values()):
        return
    queries = {
        f"objective {n}": AtObjective(
            n, _HOLDING_RANGE, tuple(able), run.get(state.AT_OBJECTIVE, n)
        )
        for n in MARKERS
    }
    text = "Only units that can hold or contest one are listed."
    answers = run.survey(Prompt("objectives", run.active, "Objectives", text=text), **queries)
    for marker in MARKERS:
        near = answers[f"objective {marker}"]
        unlisted = [unit for unit in run.get(state.AT_OBJECTIVE, marker) if unit not in able]
        run.set(state.AT_OBJECTIVE, (*near, *unlisted), marker)
    busy: list[str] = []
    for marker in MARKERS:
        near = answers[f"objective {marker}"]
        busy += _contest(run, marker, [t for u, t in able.items() if u in near and u not in busy])


def _contest(run: Run, marker: int, near: list[Troop]) -> list[str]:
    """Score one marker, and give the unit that holds it."""
    ours = [troop for troop in near if troop.player == run.active]
    drilled = {
        troop.id: troop.any_has("Line")
        and checks.in_aura(run, troop, "Close Order", "Infantry Tercio", seen=True)
        for troop in (near if ours else ())
    }
    if ours and len(ours) < len(near):
        queries = {t.id: ModelsAtObjective(marker, _HOLDING_RANGE, t.id) for t in near}
        prompt = Prompt("contested", run.active, f"Objective {marker} is contested")
        models = run.survey(prompt, **queries)
        strength = {t: _tactical_strength(t, models[t.id], drilled[t.id]) for t in near}
        best = max(strength[troop] for troop in near if troop not in ours)
        figures = ", ".join(f"{troop.name} {value}" for troop, value in strength.items())
        run.log(f"Tactical Strength at objective {marker}: {figures}.")
        ours = [troop for troop in ours if strength[troop] > best]
    if not ours:
        return []
    holder = max(ours, key=lambda troop: _worth(troop, marker, drilled[troop.id]))
    points = _worth(holder, marker, drilled[holder.id])
    _score_doubled(run, run.active, f"Objective {marker}, held by {holder.name}", points)
    return [holder.id]


def _tactical_strength(troop: Troop, in_range: int, drilled: bool) -> int:
    each = [1 + m.level("Line") + (drilled and m.has("Line")) for m in troop.figures]
    return sum(sorted(each, reverse=True)[:in_range])


def _worth(troop: Troop, marker: int, drilled: bool) -> int:
    line = troop.majority("Line")
    points = 1 if troop.majority("Vanguard") else MARKERS[marker] + line + (drilled and line > 0)
    caps = [model.level("Support Unit") for model in troop.kinds if model.has("Support Unit")]
    return min([points, *caps])


def _score_doubled(run: Run, player: int, reason: str, points: int) -> None:
    doubled = run.get(state.COUNTER_OFFENSIVE, player)
    run.score(player, reason + ", doubled" * doubled, points * (1 + doubled))


def _expendable(points: int, models: Sequence[Figure]) -> int:
    """Expendable (X) takes X off, down to 1, and so does each model with Triage."""
    own = min((model.level("Expendable") for model in models), default=0)
    return max(points - max(own, sum(model.has("Triage") for model in models)), 1)


def vanguard(run: Run, raiders: Sequence[Troop], victim: Troop, *, in_combat: bool) -> None:
    """After a unit that could hold an objective was wiped out, or fell back from a combat."""
    level = max((troop.majority("Vanguard") for troop in raiders), default=0)
    player = run.after(victim.player)
    markers = tuple(n for n in MARKERS if n not in run.get(state.RAIDED, player))
    if not (level and markers and is_scored(run)):
        return
    likely = next((n for n in markers if victim.id in run.get(state.AT_OBJECTIVE, n)), 0)
    moment: Moment = "the Assault phase began" if in_combat else "this attack began"
    query = WasAtObjective(victim.id, _HOLDING_RANGE, markers, moment, likely)
    prompt = Prompt("vanguard", player, f"Vanguard ({level})", units=(victim.id,))
    if marker := run.survey(prompt, marker=query)["marker"]:
        run.set(state.RAIDED, (*run.get(state.RAIDED, player), marker), player)
        points = level if victim.figures else _expendable(level, figures_of(run, victim.id))
        _score_doubled(run, player, f"Vanguard at objective {marker}", points)


def mourn(run: Run) -> None:
    """Score the pieces that were destroyed since it last looked."""
    for unit, piece in run.setup.pieces.items():
        if run.alive(unit) or run.get(state.MOURNED, unit):
            continue
        run.set(state.MOURNED, True, unit)
        player = run.after(piece.player)
        first = ["First Strike"] * (run.round == 1 and run.active == player)
        for prize in (*first, _PRIZES.get(piece.role.casefold(), "")):
            achieved = run.get(state.ACHIEVED, player)
            if prize and prize not in achieved and run.round and is_scored(run):
                run.set(state.ACHIEVED, (*achieved, prize), player)
                run.score(player, prize, _expendable(_BONUS, figures_of(run, unit)))


def counter_offensive(run: Run) -> None:
    """As the last Battle Turn begins."""
    for player in run.players if is_scored(run) else ():
        own, other = run.victory_points(player), run.victory_points(run.after(player))
        if own < other and 2 * own <= other:
            run.set(state.COUNTER_OFFENSIVE, True, player)
            run.log(f"{run.player_name(player)} scores objectives and Vanguard double this turn.")


def sudden_death(run: Run) -> bool:
    """As a Battle Turn ends. Whether play stops."""
    standing = [player for player in run.players if run.units(player)]
    if len(standing) == len(run.players):
        return False
    for player in standing if is_scored(run) else ():
        run.score(player, "Sudden Death", _BONUS)
    run.end("An army has no models left on the table.")
    return True


def finish(run: Run) -> None:
    if not is_scored(run):
        for player in run.players:
            score_by_hand(run, player, "End of the battle")
    elif run.round:
        steady = [sum("Routed" not in t.statuses for t in troops(run, p)) for p in run.players]
        if steady.count(max(steady)) == 1:
            run.score(steady.index(max(steady)), "Last Man Standing", _BONUS)
    run.end("The battle is over.")


def score_by_hand(run: Run, player: int, reason: str = "Other points") -> None:
    field = Field("points", "Victory points scored", "number", 0, most=_MOST_BY_HAND)
    run.score(player, f"{reason}, entered by hand", run.pick(player, reason, field))
