"""One attack's rolls, from the Hit Test to what the target must resolve."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Aside, Wound
from rules_engine.combat.rolls import Faces, Result, Then, at_least, roll
from rules_engine.rulesets.heresy3.combat import charts
from rules_engine.rulesets.heresy3.combat.harm import Blow, Glance, Miss, Tag
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER, Named, Rules

MISFIRE = Aside("Misfires")
_LAST = 1000


class Mark(NamedTuple):
    """The target as an attack finds it."""

    side: int
    resistance: int
    """Its majority Toughness, or the armour that is hit."""
    vehicle: bool = False
    machine: bool = False
    """Whether it holds a Walker or Automata."""
    shockable: bool = False
    checks: bool = False
    """Whether weapons can force Checks on it."""
    no_statuses: bool = False
    flare_shield: bool = False


class Strike(NamedTuple):
    """An attack with all its modifiers worked in."""

    mark: Mark
    strength: int
    ap: int
    damage: Dice
    rules: Rules
    need: int | None = None
    """To hit; None where no Hit Test is made."""
    critical: int = NEVER
    hit_why: tuple[str, ...] = ()
    why: tuple[str, ...] = ()
    """The rules that changed its profile."""
    melee: bool = False
    snap: bool = False
    hated: bool = False
    melta: bool = False
    fixed_damage: bool = False
    guarded: bool = False
    hits: int = 1
    hits_on_miss: int = 0


def doubled(dice: Dice) -> Dice:
    return Dice(dice.count * 2, dice.sides, dice.bonus * 2)


@lru_cache(maxsize=8192)
def tree(strike: Strike) -> Then:
    @cache
    def landed(critical: bool, rending: bool, precise: bool) -> Then:
        if strike.mark.vehicle:
            return _penetration(strike, critical)
        return _wound_test(strike, critical, rending, precise)

    rules, plain = strike.rules, landed(False, False, False)
    if strike.need is None:
        return (*_rattle(strike, strike.hits), *plain * strike.hits, *_blind_overload(strike))
    critical = min(strike.critical, rules.score("Critical Hit"))
    rending = NEVER if strike.mark.vehicle else rules.score("Rending")
    precision, need, bonus = _precision(strike), strike.need, sum(rules.numbers("hit"))
    overload = 0 if strike.melee else rules.level("Overload")

    def judge(faces: Faces) -> Result:
        face = faces[0] if faces else 6
        hit = not faces or charts.passes(face, need, bonus)
        extra = (*_shock(strike, face), *(MISFIRE,) * (face <= overload))
        again = _again(rules, "reroll_hits", face, hit)
        if not hit:
            return Result(
                (*_missed(strike, plain), *extra), False, again, "misfire" * (face <= overload)
            )
        flags = face >= critical, face >= rending, face >= precision
        then = (*_rattle(strike, strike.hits), *landed(*flags) * strike.hits, *extra)
        return Result(then, True, again, _note(("critical", "rending", "precise"), flags))

    why = [*strike.hit_why, *_changes(rules, "hit", "reroll_hits")]
    why += _triggers({"Critical Hit": critical, "Rending": rending, "Precision": precision})
    return (roll("Hit", _needed(need, bonus), judge, why, dice=int(need != charts.AUTOMATIC)),)


def _needed(need: int, bonus: int) -> str:
    lowest = next((face for face in range(2, 7) if charts.passes(face, need, bonus)), None)
    return "automatic" if need == charts.AUTOMATIC else f"{lowest}+" if lowest else "impossible"


def _note(words: tuple[str, ...], flags: tuple[bool, ...]) -> str:
    return ", ".join(word for word, flag in zip(words, flags, strict=True) if flag)


def _triggers(scores: dict[str, int]) -> list[str]:
    return [f"{name} on a natural {score}+" for name, score in scores.items() if score < NEVER]


def _changes(rules: Rules, modifier: str, reroll: str) -> list[str]:
    added = [f"{number:+} from an added effect" for number in rules.numbers(modifier)]
    return added + [f"Re-rolls {word}" for word in rules.words(reroll)[:1]]


def _again(rules: Rules, name: str, face: int, passed: bool) -> bool:
    words = rules.words(name)
    return not passed and ("failures" in words or ("ones" in words and face == 1))


def _missed(strike: Strike, plain: Then) -> Then:
    """A blast scatters, and a duellist with Guard Up gains by it."""
    counted = (Wound(Miss(strike.mark.side), _LAST),) * strike.guarded
    return (*_rattle(strike, strike.hits_on_miss), *plain * strike.hits_on_miss, *counted)


def _precision(strike: Strike) -> int:
    barred = strike.snap or strike.rules.names & {"Blast", "Barrage", "Template", "Reaping Blow"}
    return NEVER if barred or strike.mark.vehicle else strike.rules.score("Precision")


def _shock(strike: Strike, face: int) -> Then:
    """Shock gives vehicles and Walkers a status on a natural 5 or 6 to hit."""
    statuses = strike.rules.words("Shock") if face >= 5 and strike.mark.shockable else []
    tags = frozenset(("Gains", status.capitalize()) for status in statuses)
    return (Wound(Tag(strike.mark.side, tags), _LAST),) if tags else ()


def _blind_overload(strike: Strike) -> Then:
    """With no Hit Test, Overload has a die of its own."""
    level = strike.rules.level("Overload")
    why = [f"Overload ({level}): misfires on {level} or less"]
    return (at_least("Overload", level + 1, (), (MISFIRE,), why),) if level else ()


def _checks_due(strike: Strike, names: tuple[str, ...]) -> frozenset[Named]:
    due = [name for name in names if strike.mark.checks and strike.rules.has(name)]
    return frozenset((name, strike.rules.level(name)) for name in due)


def _rattle(strike: Strike, hits: int) -> Then:
    """Suppressive and Stun need only a hit."""
    tags = _checks_due(strike, () if strike.melee or not hits else ("Suppressive", "Stun"))
    return (Wound(Tag(strike.mark.side, tags), _LAST),) if tags else ()


def _blow(strike: Strike, damage: Dice, why: tuple[str, ...]) -> Blow:
    rules, vehicle = strike.rules, strike.mark.vehicle
    scanner = rules.has("Augury Scanner") and not strike.snap
    return Blow(
        strike.mark.side,
        Dice.fixed(1) if strike.fixed_damage else damage,
        0 if vehicle else strike.ap,
        ("Flurry of Blows: Damage 1",) if strike.fixed_damage else why,
        deflagrates=rules.has("Deflagrate") and not vehicle,
        unshrouded="Augury Scanner" if scanner else "Searchlights" * rules.has("Searchlights"),
        on_wound=_checks_due(strike, ("Aflame",) if strike.melee else ("Panic", "Pinning")),
        on_unsaved=frozenset(("Phage", stat) for stat in rules.words("Phage") if not vehicle),
    )


def _wound(strike: Strike, face: int, critical: bool, precise: bool) -> Wound:
    """Wounds that a rule has altered come after plain ones, and lower Damage first."""
    shred, breaching, bypass = (
        face >= strike.rules.score(name) for name in ("Shred", "Breaching", "Bypass")
    )
    why = ("Critical Hit: +1 Damage",) * critical + ("Shred: +1 Damage",) * shred
    blow = _blow(strike, strike.damage.plus(critical + shred), why)
    blow = replace(blow, ap=2 if breaching else blow.ap, bypass=bypass, precise=precise)
    return Wound(blow, 8 * (critical + shred) + 4 * precise + 2 * bypass + breaching)


def _wound_test(strike: Strike, critical: bool, rending: bool, precise: bool) -> Then:
    """A Critical or Rending Hit wounds unrolled, and counts as a 6."""
    rules, toughness = strike.rules, strike.mark.resistance
    if critical or rending or (toughness == 0 and strike.strength):
        return (_wound(strike, 6, critical, precise),)
    if strike.strength == 0:
        return ()
    need = charts.wound(strike.strength, toughness)
    bonus = sum(rules.numbers("wound")) + strike.hated
    poison = rules.score("Poisoned")
    poison = max(poison, 6) if strike.mark.machine else poison
    scores = {name: rules.score(name) for name in ("Breaching", "Shred", "Bypass")}

    def judge(faces: Faces) -> Result:
        face = faces[0]
        if charts.passes(face, need, bonus) or charts.passes(face, poison):
            note = _note(
                ("breaching", "shred", "bypass"), tuple(face >= x for x in scores.values())
            )
            return Result((_wound(strike, face, False, precise),), True, note=note)
        return Result(reroll=_again(rules, "reroll_wounds", face, False))

    why = [f"Strength {strike.strength} against Toughness {toughness}", *strike.why]
    why += ["Hatred: +1"] * strike.hated + _changes(rules, "wound", "reroll_wounds")
    why += _triggers({"Poisoned: wounds": poison, **scores})
    shown = min(_needed(need, bonus), _needed(poison, 0))
    return (roll("Wound", shown, judge, why),)


def _penetration(strike: Strike, critical: bool) -> Then:
    rules, mark = strike.rules, strike.mark
    bane = rules.has("Armourbane") or strike.melta
    why = [f"D6 + Strength {strike.strength} against Armour {mark.resistance}", *strike.why]
    why += _changes(rules, "wound", "reroll_wounds")
    if bane:
        why += ["Flare shield: no Armourbane" if mark.flare_shield else "Armourbane: no glancing"]
    through = _penetrating(strike, critical)
    if mark.resistance == 0:
        return through
    level = mark.resistance - strike.strength - sum(rules.numbers("wound"))
    need = level if bane and not mark.flare_shield else level + 1

    def judge(faces: Faces) -> Result:
        if faces[0] >= need:
            return Result(through, True, note="penetrating")
        if faces[0] == level:
            glance = () if mark.no_statuses else (Wound(Glance(mark.side), _LAST - 1),)
            return Result(glance, True, note="glancing")
        return Result(reroll=_again(rules, "reroll_wounds", faces[0], False))

    shown = f"{max(level, 1)}+" if level <= 6 else "impossible"
    return (roll("Penetrate", shown, judge, why),) if strike.strength else ()


def _penetrating(strike: Strike, critical: bool) -> Then:
    damage = (doubled(strike.damage) if strike.melta else strike.damage).plus(critical)
    why = ("Melta: double Damage",) * strike.melta + ("Critical Hit: +1 Damage",) * critical
    plain = (Wound(_blow(strike, damage, why), critical),)
    score = strike.rules.score("Armour-breaker")
    if score == NEVER:
        return plain
    broken = Wound(_blow(strike, damage.plus(1), (*why, "Armour-breaker: +1 Damage")), critical + 1)
    return (at_least("Armour-breaker", max(score, 2), (broken,), plain, ["+1 Damage if passed"]),)
