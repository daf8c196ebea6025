"""The pool that template, blast and rail weapons roll, given the models under their markers."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Pool
from rules_engine.combat.rolls import Then
from rules_engine.errors import LimitExceeded
from rules_engine.rulesets.playtest6.combat import planning, settings, trees
from rules_engine.rulesets.playtest6.combat.attack import Attack
from rules_engine.rulesets.playtest6.combat.body import Body
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.weapons import Mode

_MOST_HITS_IN_SALVO = 500


class Area(NamedTuple):
    """Some copies of one weapon, each with `number` shots."""

    attack: Attack
    number: Dice
    copies: int
    overheat: Then
    six: Then


def measured(draft: Draft, mode: Mode) -> tuple[int, ...] | None:
    """The models under each marker that could be laid, where a table has measured that."""
    text = draft.situation.options.get(f"markers:{mode.name}")
    return None if text is None else tuple(int(each) for each in text.split() if each.isdecimal())


def pool_of(draft: Draft, body: Body, area: Area, trial: bool) -> Pool:
    """A `trial` only weighs the weapon against others, and uses up no marker."""
    mode, each = area.attack.mode, measured(draft, area.attack.mode)
    salvo, before = mode.area == "Blast", 0 if trial else draft.fired.get(mode.name, 0)
    wanted = area.copies * (area.number.highest if salvo else 1)
    most = 1 if "Locked" in body.squad.conditions else body.models
    if each is None:
        covered = min(most, _said(draft, area.attack, most > 1 and not trial, most))
        each, why = (covered,) * wanted, f"{covered} under each marker"
    else:
        each = tuple(min(most, n) for n in each[0 if salvo else before :][:wanted])
        why = f"{', '.join(map(str, each))} under its {'marker' if len(each) == 1 else 'markers'}"
    if not trial:
        draft.fired[mode.name] = before + area.copies
    missed = min(most, settings.count_in(draft.situation.options, "covered_on_miss") or 0)
    if (len(each) if salvo else 1) * max((missed, *each)) > _MOST_HITS_IN_SALVO:
        raise LimitExceeded(f"covered: one salvo is past the limit of {_MOST_HITS_IN_SALVO} hits.")
    pool = (_salvo if salvo else _one_by_one)(area, each, missed, draft.on("off_centre"))
    return replace(pool, why=(why,))


def _said(draft: Draft, attack: Attack, noted: bool, most: int) -> int:
    """The models under a marker that hits: as the player says, or as is usual for its size."""
    options, mode = draft.situation.options, attack.mode
    own = f"covered:{mode.name}"
    said = settings.count_in(options, own if own in options else "covered")
    size = mode.rules.level("Blast") or 5 * mode.rules.level("Template")
    usual = 1 if attack.armour else 6 if size > 5 else 4 if size == 5 else 2
    if said is None and noted:
        draft.note(f"{mode.name} is taken to cover {min(most, usual)} of the target's models.")
    return usual if said is None else said


def _marker(area: Area, models: int, wide: bool) -> Then:
    hits = trees.harm(area.attack, wide) * models + (area.six if models else ())
    return trees.overheat_first(area.attack, hits, area.overheat) if area.overheat else hits


def _aimed(attack: Attack, hit: Then, miss: Then) -> Then:
    if "Master-crafted" in attack.rules and attack.hit not in (None, 1) and not attack.hit_reroll:
        miss = (trees.to_hit(attack, hit, miss=miss, step="Master-crafted re-roll"),)
    return (trees.to_hit(attack, hit, miss=miss),)


@lru_cache(maxsize=4096)
def _salvo(area: Area, each: tuple[int, ...], missed: int, off_centre: bool) -> Pool:
    """Blasts share one roll to hit (R106)."""

    def landing(under: tuple[int, ...], wide: bool) -> Then:
        def weapon(own: tuple[int, ...]) -> Then:
            shots = [_marker(area, models, wide) for models in own]
            return planning.whole(area.number, lambda n: sum(shots[:n], ()))

        owns = [under[nth :: area.copies] for nth in range(area.copies)]
        return tuple(step for own in dict.fromkeys(owns) for step in weapon(own) * owns.count(own))

    tree = _aimed(area.attack, landing(each, off_centre), landing((missed,) * len(each), True))
    return Pool(
        area.attack.mode.name, 1, Dice.fixed(1), tree, bundle=area.copies * area.number.mean
    )


@lru_cache(maxsize=4096)
def _one_by_one(area: Area, each: tuple[int, ...], missed: int, off_centre: bool) -> Pool:
    name, miss = area.attack.mode.name, _marker(area, missed, False)
    pools = [
        Pool(name, each.count(n), area.number, _aimed(area.attack, _marker(area, n, False), miss))
        for n in dict.fromkeys(each)
    ]
    if len(pools) == 1:
        return pools[0]
    tree = tuple(step for pool in pools for step in planning.as_tree(pool))
    return Pool(name, int(bool(pools)), Dice.fixed(1), tree, bundle=len(each) * area.number.mean)
