"""The Challenge sub-phase: who duels, and gambits round by round until Glory."""

from __future__ import annotations

from typing import Any

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import Fighting, Rarely
from rules_engine.battle.run import Run
from rules_engine.combat.plan import Plan
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.heresy3.battle import (
    casualties,
    combats,
    fights,
    gunfire,
    reactions,
    state,
)
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop, figure, unit_of, wounds_left
from rules_engine.rulesets.heresy3.combat import challenge as duels
from rules_engine.rulesets.heresy3.combat import settings
from rules_engine.rulesets.heresy3.combat.fray import Clash, Score
from rules_engine.rulesets.heresy3.combat.gambits import GAMBITS, NONE, Gambit
from rules_engine.rulesets.heresy3.combat.harm import ATTACKER, TARGET
from rules_engine.rulesets.heresy3.combat.melee import STRIKING_BACK
from rules_engine.rulesets.heresy3.combat.planning import Draft
from rules_engine.rulesets.heresy3.combat.reading import read_squad
from rules_engine.rulesets.heresy3.combat.units import DUELLISTS

_HEROIC = "Heroic Intervention"
_SIDES = (TARGET, ATTACKER)
_EFFECTS = {
    "seize": "the better of two Focus dice",
    "flurry": "+D3 attacks, all Damage 1",
    "test": "Advantage next round",
    "guard": "+1 WS, one attack, Focus from misses",
    "taunt": "lower WS and A, +1 point on a win",
    "grandstand": "worse Focus, support adds attacks",
    "feint": "forbid one gambit",
    "withdraw": "one attack, then leave if you wish",
    "finishing": "worse Focus, +1 S and Damage",
}


def _troop(game: Game, model: Figure) -> Troop:
    return Troop(game, unit_of(game, model.piece))


def _duellists(game: Game, number: int, player: int) -> list[Figure]:
    """The best first, and one of each kind."""
    able = [
        model
        for troop in combats.side(game, number, player)
        if "Routed" not in troop.statuses and troop.locked
        for model in troop.kinds
        if model.is_a(*DUELLISTS)
    ]
    return sorted(able, key=lambda model: (-model.stat("WS"), -wounds_left(game, model)))


def _choices(game: Game, models: list[Figure]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (m.id, m.name if m.name == game.name(m.piece) else f"{m.name} of {game.name(m.piece)}")
        for m in models
    )


def challenge(run: Run, number: int) -> None:
    """The active player may issue one; if not, the other may by Heroic Intervention."""
    player, other = run.active, run.after(run.active)
    ours, theirs = _duellists(run, number, player), _duellists(run, number, other)
    if not (ours and theirs):
        return
    chosen, engaged = _issue(run, number, ours, theirs[0], "")
    heroes = [m for m in theirs if not reactions.refusal(_troop(run, m), _HEROIC)]
    if not chosen and heroes:
        chosen, engaged = _issue(run, number, heroes, ours[0], reactions.cost_note(run, other))
        theirs = ours
        if chosen:
            reactions.spend(run, _troop(run, chosen), _HEROIC)
    if chosen:
        run.log(f"{chosen.name} issues a challenge.", "challenge", unit=chosen.piece)
        _answer(run, number, chosen, theirs, engaged)


def _issue(
    run: Run, number: int, models: list[Figure], rival: Figure, cost: str
) -> tuple[Figure | None, Answers]:
    def preview(answers: Answers) -> Plan:
        pair = [rival, figure(run, answers["challenger"] or models[0].id)]
        return _plan(run, pair, (NONE, NONE), Score(), _support(run, number, pair, answers))

    choices = (("", "No challenge"), *_choices(run, models))
    field = Field(
        "challenger", _HEROIC if cost else "Challenge with", "choice", "", choices, help=cost
    )
    title, owner = f"Challenge: {combats.title(run, number)}", run.owner(models[0].piece)
    units = (unit_of(run, models[0].piece), unit_of(run, rival.piece))
    queries = {
        troop.id: Rarely(Fighting(troop.id, combats.ENGAGEMENT_RANGE))
        for player in run.players
        for troop in combats.side(run, number, player)
    }
    prompt = Prompt("challenge", owner, title, (field,), units=units, preview=preview)
    answers = run.survey(prompt, **queries)
    return figure(run, answers["challenger"]) if answers["challenger"] else None, answers


def _answer(
    run: Run, number: int, challenger: Figure, able: list[Figure], engaged: Answers
) -> None:
    choices = (*_choices(run, able), ("", "Refuse, and have a model Disgraced"))
    field = Field("champion", "Accept with", "choice", able[0].id, choices)
    owner, unit = run.owner(able[0].piece), unit_of(run, able[0].piece)
    if accepted := run.pick(owner, f"{challenger.name} issues a challenge", field, unit):
        pair = [figure(run, accepted), challenger]
        run.set(state.DUELLED, (*run.get(state.DUELLED), accepted, challenger.id))
        run.log(f"{pair[TARGET].name} accepts.", "challenge", unit=pair[TARGET].piece)
        support = tuple(_support(run, number, pair, engaged))
        run.then("duel", number, (accepted, challenger.id), support, tuple(Score()), (0, 0))
        return
    field = Field("disgraced", "Who is Disgraced", "choice", able[0].id, _choices(run, able))
    shamed = figure(run, run.pick(run.owner(challenger.piece), "The challenge is refused", field))
    run.set(state.DISGRACED, (*run.get(state.DISGRACED), shamed.id))
    run.log(f"{shamed.name} is Disgraced: WS and Leadership are halved.", unit=shamed.piece)


def _support(game: Game, number: int, pair: list[Figure], engaged: Answers) -> list[int]:
    """By side, from the engaged friends that have no status."""
    present, steady = [0, 0], [0, 0]
    for side, duellist in enumerate(pair):
        for troop in combats.side(game, number, game.owner(duellist.piece)):
            models = sorted(troop.figures, key=lambda model: model is not duellist)
            friends = [m for m in models[: engaged.get(troop.id)] if m is not duellist]
            present[side] += len(friends)
            steady[side] += sum(duels.supports_as(m.group) for m in friends if not troop.statuses)
    return [duels.support_of(steady[side], present[1 - side]) for side in _SIDES]


def _plan(
    game: Game, pair: list[Figure], gambits: duels.Pair, score: Score, support: list[int]
) -> Plan:
    sides = [_troop(game, model) for model in pair]
    squads = [read_squad(sides[side].side([pair[side]]), "melee") for side in _SIDES]
    options = {settings.TARGET_CHARGED: "on" * fights.charged(sides[TARGET])}
    situation = Situation("challenge", charged=fights.charged(sides[ATTACKER]), options=options)
    return duels.plan_bout(
        Draft(situation), squads[ATTACKER], squads[TARGET], gambits, score, support
    )


def duel(
    run: Run,
    number: int,
    ids: tuple[str, str],
    support: tuple[int, int],
    so_far: tuple[Any, ...],
    dealt: tuple[int, int],
) -> None:
    """One round. Pairs are indexed by side, and the challenger is the attacker."""
    pair, score = [figure(run, each) for each in ids], Score(*so_far)
    sides = [_troop(run, model) for model in pair]
    if all(wounds_left(run, m) and troop.on_table for m, troop in zip(pair, sides, strict=True)):
        gambits = _gambits(run, pair, score, list(support))
        score, lost = _exchange(run, pair, _plan(run, pair, gambits, score, list(support)))
        dealt = (dealt[TARGET] + lost[ATTACKER], dealt[ATTACKER] + lost[TARGET])
        if all(wounds_left(run, model) for model in pair):
            if any(_withdraws(run, pair[side]) for side in _SIDES if gambits[side].withdraws):
                return
            if _goes_on(run, pair[score.advantage]):
                run.then("duel", number, ids, support, tuple(score), dealt)
                return
    _glory(run, number, pair, dealt, score)
    for troop in sides:
        fights.if_wiped_out(run, number, troop)


def _exchange(run: Run, pair: list[Figure], plan: Plan) -> tuple[Score, list[int]]:
    """Roll Focus and the blows. Gives how things stand, and the Wounds that each side lost."""
    sides = [_troop(run, model) for model in pair]
    armed = [sides[side].side([pair[side]]) for side in _SIDES]
    rolled = run.attack(plan, sides[ATTACKER].player, sides[TARGET].id, sides[ATTACKER].id)
    assert isinstance(rolled.state, Clash)
    run.log(f"{pair[rolled.state.score.advantage].name} had the Advantage.", "challenge")
    ends = [casualties.outcome(plan, rolled, side) for side in _SIDES]
    for side, (body, standing) in enumerate(ends):
        casualties.suffer(run, sides[side], body, standing, sides[1 - side].id)
    for side, troop in enumerate(sides):
        gunfire.backlash(run, troop, armed[side], rolled, STRIKING_BACK * (side == TARGET))
    return rolled.state.score, [body.lost(standing) for body, standing in ends]


def _gambits(run: Run, pair: list[Figure], score: Score, support: list[int]) -> duels.Pair:
    """The challenger picks first, and later whoever has Advantage. They must differ."""
    picked = [NONE, NONE]
    barred: list[str] = []
    for side in (score.advantage, 1 - score.advantage):
        model, owner = pair[side], run.owner(pair[side].piece)
        choices = tuple(
            (key, f"{GAMBITS[key].name}: {effect}")
            for key, effect in _EFFECTS.items()
            if key not in barred
        )

        def preview(answers: Answers, side: int = side) -> Plan:
            trial: list[Gambit] = [
                GAMBITS[answers["gambit"]] if s == side else picked[s] for s in _SIDES
            ]
            return _plan(run, pair, (trial[TARGET], trial[ATTACKER]), score, support)

        field = Field("gambit", "Gambit", "choice", choices[0][0], choices)
        title = f"{model.name} against {pair[1 - side].name}"
        text = f"{pair[1 - side].name} chose {picked[1 - side].name}." * bool(barred)
        units = (unit_of(run, model.piece), unit_of(run, pair[1 - side].piece))
        key = run.ask(Prompt("gambit", owner, title, (field,), text, units, preview=preview))[
            "gambit"
        ]
        picked[side], barred = GAMBITS[key], [key, "feint"]
        run.log(f"{model.name} chooses {picked[side].name}.", "challenge", unit=model.piece)
        if picked[side].forbids:
            others = tuple(choice for choice in choices if choice[0] != key)
            field = Field("forbidden", "Gambit to forbid", "choice", others[0][0], others)
            barred.append(run.pick(owner, picked[side].name, field, *units))
    return picked[TARGET], picked[ATTACKER]


def _withdraws(run: Run, model: Figure) -> bool:
    field = Field("withdraw", "End the challenge, with no points for either side", "yes", True)
    if leaves := bool(run.pick(run.owner(model.piece), f"{model.name} may Withdraw", field)):
        run.log(f"{model.name} withdraws from the challenge.", "challenge", unit=model.piece)
    return leaves


def _goes_on(run: Run, model: Figure) -> bool:
    field = Field("again", "Fight another round", "yes", False)
    return bool(run.pick(run.owner(model.piece), f"{model.name} has the Advantage", field))


def _glory(run: Run, number: int, pair: list[Figure], dealt: tuple[int, int], score: Score) -> None:
    fallen = [None if wounds_left(run, model) else model.group for model in pair]
    if lead := duels.glory(dealt, fallen, score.taunts):
        winner = pair[ATTACKER if lead > 0 else TARGET]
        combats.earn(run, number, run.owner(winner.piece), abs(lead))
        run.log(f"{winner.name} wins the challenge, for {abs(lead)} in Glory.", "challenge")
    else:
        run.log("The challenge ends with no Glory for either side.", "challenge")
