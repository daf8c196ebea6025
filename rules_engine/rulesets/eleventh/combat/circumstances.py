"""What the kind of shooting, cover and height do to an attack (sections 10, 13, 15 and 22)."""

from __future__ import annotations

from rules_engine.rulesets.strikes.attack import LARGE, Attack

_SNAP_RANGE = 24
_SEEN_WITHIN = {"hidden": 15, "obscured": 12}
_CAN_HIDE = frozenset({"infantry", "beast", "swarm"})


def apply(attack: Attack) -> None:
    if not attack.scene.melee:
        for rule in (_advance, _engagement, _sight, _snap_shooting, _cover, _plunging_fire):
            rule(attack)
    _psychic(attack)
    _settle_skill(attack)


def _advance(attack: Attack) -> None:
    if attack.scene.ticked("advanced") and "assault" not in attack.kinds:
        attack.bar("only Assault weapons fire after an advance")


def _engagement(attack: Attack) -> None:
    scene = attack.scene
    engaged = scene.option("engaged")
    target_engaged = engaged == "target" or scene.ticked("target_engaged")
    if engaged and (scene.ticked("advanced") or scene.ticked("overwatch")):
        attack.bar("an engaged unit cannot shoot in this way")
    if target_engaged and "blast" in attack.kinds:
        attack.bar("Blast is never fired at an engaged unit")
    if engaged == "target" and "pistol" in attack.kinds:
        return
    if engaged and not attack.large:
        attack.bar("an engaged model fires only Close-Quarters weapons, at its foe")
    elif engaged:
        attack.hit.modifiers.append((-1, "Shooting while engaged"))
    if target_engaged and scene.keywords & LARGE:
        attack.hit.modifiers.append((-1, "The target is engaged"))
    elif target_engaged and engaged != "target":
        attack.bar("an engaged target must be a Monster or Vehicle")


def _sight(attack: Attack) -> None:
    scene = attack.scene
    sight = scene.option("sight")
    if sight in _SEEN_WITHIN:
        can_hide = not scene.keywords or scene.keywords & _CAN_HIDE
        if not can_hide or (scene.situation.distance or 0) <= _SEEN_WITHIN[sight]:
            return
    elif not sight:
        return
    busy = scene.option("engaged") or scene.ticked("advanced") or scene.ticked("overwatch")
    if busy or "indirect" not in attack.kinds:
        attack.bar("the target cannot be seen")
    guided = sight == "spotted" and scene.situation.attacker_moved is False
    attack.hit.least = max(attack.hit.least, 4 if guided else 6)
    attack.hit.why.append(f"Indirect: a natural 1 to {attack.hit.least - 1} misses; no re-rolls")
    attack.may_reroll_hits = False
    attack.cover = "Indirect fire"


def _snap_shooting(attack: Attack) -> None:
    if not attack.scene.ticked("overwatch") and "snap" not in attack.kinds:
        return
    if "titanic" in attack.keywords:
        attack.bar("a Titanic unit cannot fire Overwatch")
    if (attack.scene.situation.distance or 0) > _SNAP_RANGE:
        attack.bar(f'snap shooting reaches {_SNAP_RANGE}"')
    attack.hit.least, attack.may_reroll_hits = 6, False
    attack.hit.why.append("Snap shooting: only a natural 6 hits; no re-rolls")


def _cover(attack: Attack) -> None:
    scene = attack.scene
    source = attack.cover or ("Smokescreen" if scene.ticked("smokescreen") else "")
    if not source and not scene.situation.cover:
        return
    if "ignores cover" in attack.kinds:
        attack.hit.why.append("Ignores Cover")
    else:
        attack.skill_changes.append((-1, f"Cover ({source})" if source else "Cover"))


def _plunging_fire(attack: Attack) -> None:
    scene = attack.scene
    distance = scene.situation.distance
    towering = "towering" in attack.keywords and distance is not None and distance <= 12
    above = towering or scene.ticked("plunging_fire") or "plunging" in attack.kinds
    seen = attack.cover != "Indirect fire"
    if above and seen and "aircraft" not in attack.keywords | scene.keywords:
        attack.skill_changes.append((1, "Plunging Fire"))


def _psychic(attack: Attack) -> None:
    if "psychic" not in attack.kinds:
        return
    for changes in (attack.skill_changes, attack.hit.modifiers):
        attack.hit.why += [f"Psychic: ignores {name}" for by, name in changes if by < 0]
        changes[:] = [(by, name) for by, name in changes if by > 0]


def _settle_skill(attack: Attack) -> None:
    if attack.skill is None:
        return
    field = "WS" if attack.scene.melee else "BS"
    for by, name in attack.skill_changes:
        attack.hit.why.append(f"{name}: {field} {'better' if by > 0 else 'worse'} by {abs(by)}")
    changed = attack.skill - sum([by for by, _ in attack.skill_changes])
    attack.skill = max(2, min(6, changed))
    if attack.skill != changed:
        attack.hit.why.append(f"{field} is held to {attack.skill}+")
