"""The Fight phase: whose pick it is, piling in, the attacks, and consolidation."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Prompt
from rules_engine.battle.queries import names
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import Key
from rules_engine.combat.sides import Side, Situation
from rules_engine.rulesets.strikes.arming import is_melee
from rules_engine.rulesets.turns import attacks, state, stratagems, units
from rules_engine.rulesets.turns.edition import Stratagem, edition
from rules_engine.rulesets.turns.queries import CloseIn, ModelsFighting

PILE_IN, OVERRUN, CONSOLIDATE = "Pile in", "Overrun", "Consolidate"
INCHES = 3
_OVERRUN_WITHIN = 5

LAST: Key[tuple[str, int] | None] = Key("last fighter", None, "phase")
"""The unit that fought last, and the rank that was then being picked from."""
_NEXT = Key("next fighter", "", "phase")
"""The unit that a counter-offensive has put first."""


def rank(game: Game, unit: str) -> int:
    """0 fights first, 1 in the ordinary way, 2 last. First and last cancel."""
    first = (
        bool(game.get(state.CHARGED, unit))
        or game.has(unit, state.FIGHTS_FIRST)
        or units.has_ability(game, unit, "fights first")
    )
    return 1 - first + game.has(unit, state.FIGHTS_LAST)


def may_fight(game: Game, unit: str) -> bool:
    return not game.get(state.FOUGHT, unit) and not game.get(state.DONE, unit)


def waiting(game: Game) -> list[str]:
    return [u for u in units.units(game) if units.engaged(game, u) and may_fight(game, u)]


def due(game: Game) -> list[str]:
    """The units, all one player's, of which one fights next."""
    ranks = {unit: rank(game, unit) for unit in waiting(game)}
    if game.get(_NEXT) in ranks:
        return [game.get(_NEXT)]
    now, last = min(ranks.values(), default=0), game.get(LAST)
    player = game.after(game.owner(last[0])) if last else game.active
    if not last or last[1] != now:
        player = edition(game).opens_fights(game, now, player)
    level = [unit for unit in ranks if ranks[unit] == now]
    return [unit for unit in level if game.owner(unit) == player] or level


def actions(game: Game, player: int, counter: Stratagem | None) -> list[Action]:
    """`counter` is the stratagem with which this player could go next."""
    picks, last, found = due(game), game.get(LAST), []
    after_enemy = last is not None and game.owner(last[0]) != player
    for unit in waiting(game):
        if game.owner(unit) != player:
            continue
        if unit in picks:
            found += _attacks(game, unit)
            continue
        why = f"{names(game, picks, 'or')} fights next."
        found.append(Action(("fight", unit, ""), "Fight", unit, refusal=why))
        if counter and after_enemy and stratagems.can_use(game, counter, unit):
            call = ("counter", unit, counter.name, counter.cost)
            found.append(Action(call, counter.label, unit, help=counter.effect))
    if player == game.active:
        why = f"{names(game, picks, 'or')} has yet to fight." if picks else ""
        found.append(Action(("end phase",), "End Fight phase", refusal=why, advances=True))
    return found


def _attacks(game: Game, unit: str) -> list[Action]:
    rules = edition(game)
    found = [
        Action(("fight", unit, foe), "Fight", unit, foe, rules.strike_refusal(game, unit, foe))
        for foe in units.engaged(game, unit)
    ]
    if all(action.refusal for action in found):
        found.append(Action(("fight", unit, ""), "Make no attacks", unit))
    return found


def closing(game: Game, unit: str, kind: str, note: str) -> list[Action]:
    """A pile-in or a consolidation. Units that make none stay engaged as they are."""
    if kind in game.get(state.CLOSED_IN, unit) or game.get(state.DONE, unit):
        return []
    return [Action(("close in", unit, kind), kind, unit, help=note)]


def start(run: Run) -> None:
    for unit in units.units(run):
        run.set(state.WAS_ENGAGED, bool(units.engaged(run, unit)), unit)


def has_fights(game: Game) -> bool:
    return any(units.engaged(game, u) or game.get(state.CHARGED, u) for u in units.units(game))


def close_in(run: Run, unit: str, kind: str) -> None:
    reach, foes = edition(run).engagement_range, units.engaged(run, unit)
    within = _OVERRUN_WITHIN if kind == OVERRUN else None
    query = CloseIn(unit, INCHES, reach, units.enemies(run, unit), foes, within)
    prompt = Prompt("close in", run.owner(unit), f"{run.name(unit)}: {kind.lower()}", units=(unit,))
    units.engage(run, unit, run.survey(prompt, foes=query)["foes"])
    run.set(state.CLOSED_IN, (*run.get(state.CLOSED_IN, unit), kind), unit)
    now = names(run, units.engaged(run, unit)) or "nobody"
    run.log(f"{kind}: {run.name(unit)} is engaged with {now}.", unit=unit)


def fight(run: Run, unit: str, target: str) -> None:
    """Models that do not attack the first target go on to the other enemies that it engages."""
    now = min((rank(run, each) for each in waiting(run)), default=0)
    run.set(LAST, (unit, now))
    run.set(_NEXT, "")
    run.set(state.FOUGHT, True, unit)
    if not target:
        run.log(f"{run.name(unit)} makes no attacks.", unit=unit)
        return
    others = [foe for foe in units.engaged(run, unit) if foe != target]
    rest = units.side(run, unit)
    for foe in (target, *others):
        able = units.stands(run, foe) and not edition(run).strike_refusal(run, unit, foe)
        if able and rest.count and units.stands(run, unit):
            rest = _strike(run, unit, foe, rest)


def _strike(run: Run, unit: str, target: str, side: Side) -> Side:
    """Gives the models that have not attacked."""
    rules = edition(run)
    form = rules.fight_form(run, unit, target)
    fighting = ModelsFighting(unit, target, rules.engagement_range, side.count, rules.second_rank)
    form.queries = {"models": fighting, **form.queries}
    weapons = [weapon for models in side.models for weapon in models.weapons if is_melee(weapon)]
    form.fields += attacks.weapon_fields(weapons, "Each model uses the best of those ticked.")

    def attackers(answers: Answers) -> Side:
        ticked = answers.get("weapons")
        taken = units.split(side, answers["models"])[0]
        return attacks.armed(taken, lambda _, weapon: ticked is None or weapon.name in ticked)

    situation = Situation("melee", charged=bool(run.get(state.CHARGED, unit)))
    attack = attacks.Attack(run, unit, target, form, attackers, lambda _: situation)
    answers = attack.ask("fight", f"{run.name(unit)} fights {run.name(target)}", "Fight")
    if answers["models"] and attack.is_possible(answers):
        attack.roll(answers)
    return units.split(side, answers["models"])[1]


def counter(run: Run, unit: str, name: str, cost: int) -> None:
    stratagems.pay(run, Stratagem(name, cost, ""), unit)
    run.set(_NEXT, unit)


PROCEDURES: dict[str, Procedure] = {"fight": fight, "close in": close_in, "counter": counter}
