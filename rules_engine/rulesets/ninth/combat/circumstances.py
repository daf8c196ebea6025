"""What movement, engagement, sight and terrain do to an attack."""

from __future__ import annotations

from rules_engine.rulesets.strikes.attack import Attack, Scene

_SHELTERED = frozenset({"infantry", "beast", "swarm"})
_OTHER_TYPES = frozenset(
    {"vehicle", "monster", "biker", "cavalry", "chariot", "building", "aircraft", "tank"}
)
_SCREENED_WOUNDS = 9
_TOO_TALL_FOR_DENSE = 18


def apply(attack: Attack) -> None:
    if attack.scene.melee:
        _heavy_cover(attack)
        _set_to_defend(attack)
        return
    for rule in (_movement, _engagement, _sight, _overwatch, _light_cover, _dense_cover, _combi):
        rule(attack)


def _movement(attack: Attack) -> None:
    scene = attack.scene
    if scene.ticked("advanced"):
        if "assault" in attack.kinds:
            attack.hit.modifiers.append((-1, "Assault weapon after an Advance"))
        else:
            attack.bar("only Assault weapons fire after an Advance")
    on_foot = "infantry" in attack.keywords or not attack.keywords
    if "heavy" in attack.kinds and scene.situation.attacker_moved and on_foot:
        attack.hit.modifiers.append((-1, "Infantry moved with a Heavy weapon"))


def _engagement(attack: Attack) -> None:
    if not attack.scene.ticked("engaged"):
        return
    if attack.scene.ticked("overwatch"):
        attack.bar("an engaged unit cannot fire Overwatch")
    if "blast" in attack.kinds:
        attack.bar("Blast is never fired within Engagement Range")
    if not attack.large and "pistol" not in attack.kinds:
        attack.bar("only Pistols, Vehicles and Monsters fire within Engagement Range")
    if "heavy" in attack.kinds:
        attack.hit.modifiers.append((-1, "Heavy weapon within Engagement Range"))


def _sight(attack: Attack) -> None:
    scene = attack.scene
    small = "character" in scene.keywords and scene.most_wounds <= _SCREENED_WOUNDS
    exempt = "sniper" in attack.kinds or scene.ticked("overwatch")
    if scene.ticked("look_out_sir") and small and not exempt:
        attack.bar("Look Out, Sir protects the character")
    if not scene.ticked("unseen"):
        return
    if "indirect" not in attack.kinds:
        attack.bar("the target cannot be seen")
    if attack.skill is not None:
        attack.skill += 1
        attack.hit.why.append("Indirect fire: BS worse by 1")
    attack.save_changes.append((1, "Indirect fire"))


def _overwatch(attack: Attack) -> None:
    if attack.scene.ticked("overwatch") or "overwatch" in attack.kinds:
        steady = attack.scene.ticked("defensible") and "infantry" in (attack.keywords or _SHELTERED)
        need = 5 if steady else 6
        attack.hit.least = attack.hit.enough = need
        attack.hit.why.append(f"Overwatch: only a natural {need}{'+' * steady} hits")


def _set_to_defend(attack: Attack) -> None:
    if attack.scene.ticked("defensible") and "infantry" in (attack.keywords or _SHELTERED):
        attack.hit.modifiers.append((1, "Set to Defend"))


def _can_shelter(scene: Scene) -> bool:
    return bool(scene.keywords & _SHELTERED or not scene.keywords & _OTHER_TYPES)


def _light_cover(attack: Attack) -> None:
    if not attack.scene.situation.cover:
        return
    if not _can_shelter(attack.scene):
        attack.save_why.append("Light Cover is only for Infantry, Beasts and Swarms")
    elif attack.kinds & {"ignores cover", "ignores light cover"}:
        attack.save_why.append("Ignores cover")
    else:
        attack.save_changes.append((1, "Light Cover"))


def _heavy_cover(attack: Attack) -> None:
    scene = attack.scene
    if scene.ticked("heavy_cover") and _can_shelter(scene) and "ignores cover" not in attack.kinds:
        attack.save_changes.append((1, "Heavy Cover"))


def _dense_cover(attack: Attack) -> None:
    scene = attack.scene
    too_big = "aircraft" in scene.keywords or scene.most_wounds >= _TOO_TALL_FOR_DENSE
    if scene.ticked("dense_cover") and not too_big and "ignores cover" not in attack.kinds:
        attack.hit.modifiers.append((-1, "Dense Cover"))


def _combi(attack: Attack) -> None:
    if "combi" in attack.kinds and attack.scene.ticked("both_profiles"):
        attack.hit.modifiers.append((-1, "Both profiles of a combi-weapon"))
