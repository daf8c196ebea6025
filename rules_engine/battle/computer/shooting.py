"""Choosing targets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rules_engine.battle.computer.view import Force, View
from rules_engine.battle.queries import Cover, Facing, Sees
from rules_engine.battle.rules import Action
from rules_engine.combat.sides import Situation
from rules_engine.combat.solver import solve
from rules_engine.errors import LimitExceeded

_SHORTLIST, _RUNNER_UP = 3, 0.5
"""How many targets have their exact odds worked out, if they seem this good beside the best."""
_WORK, _TRIALS = 2e6, 100
_BENEFIT_OF_DOUBT = 0.92


def next_shot(view: View, offers: Mapping[str, Sequence[Action]]) -> Action | None:
    for unit, actions in offers.items():
        force, shortlist = view.force(unit), list[tuple[float, Action]]()
        ranked = sorted(((_rough(view, force, each), each) for each in actions), key=_first)
        for worth, action in reversed(ranked):
            enough = len(shortlist) == (_SHORTLIST if view.temperament.skilled else 1)
            if enough or worth <= (_RUNNER_UP * shortlist[0][0] if shortlist else 0):
                break
            if view.game.table.hint(view.game, Sees(unit, action.target)):
                shortlist.append((worth, action))
        if len(shortlist) > 1:
            shortlist = [(_exact(view, force, each), each) for _, each in shortlist]
        if shortlist:
            return max(shortlist, key=_first)[1]
    return None


def _first(pair: tuple[float, Action]) -> float:
    return pair[0]


def _rough(view: View, force: Force, action: Action) -> float:
    target, distance = view.force(action.target), view.judge(force.unit, action.target)
    matchup = view.matchup(force, target)
    curve = matchup.moving if force.bearing.has_moved else matchup.standing
    share = min(1.0, float(curve[round(distance * _BENEFIT_OF_DOUBT)]))
    if not view.temperament.skilled:
        return bool(share) / (1 + distance)
    return share * target.use + (share + share**2) / 2 * target.bounty


def _exact(view: View, force: Force, action: Action) -> float:
    """Harm counts for what the target would have done; its bounty needs the last model."""
    game, unit, target = view.game, force.unit, view.force(action.target)
    situation = Situation(
        distance=view.judge(unit, target.unit),
        cover=game.table.hint(game, Cover(unit, target.unit)),
        attacker_moved=force.bearing.has_moved,
        options={"facing": game.table.hint(game, Facing(unit, target.unit)).lower()},
    )
    try:
        plan = view.tactics.attack(game, unit, target.unit, situation)
        odds = solve(plan, work=_WORK, trials=_TRIALS)
    except LimitExceeded:
        return 0
    share = min(1.0, odds.mean_lost / sum(sum(game.wounds(piece)) for piece in target.members))
    return share * target.use + (share + odds.slain[-1]) / 2 * target.bounty
