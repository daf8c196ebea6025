"""A shooting attack: which weapons fire, and how."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.heresy3.combat import charts, morale, planning, settings
from rules_engine.rulesets.heresy3.combat.body import Body
from rules_engine.rulesets.heresy3.combat.defence import Setting
from rules_engine.rulesets.heresy3.combat.fray import Fray
from rules_engine.rulesets.heresy3.combat.harm import TARGET
from rules_engine.rulesets.heresy3.combat.planning import Attack, Draft
from rules_engine.rulesets.heresy3.combat.strikes import Strike
from rules_engine.rulesets.heresy3.combat.units import Arm, Group, Squad
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER, Rules, look_up

Shot = tuple[Arm, Attack]

_REACTIONS = ("reaction", "overwatch", "intercept")
_ORDINARY_COVER = 5
_FEAR_RANGE = 12


def plan_shooting(draft: Draft, attacker: Squad, target: Squad) -> Plan:
    distance = draft.situation.distance
    if distance is not None and distance <= _FEAR_RANGE:
        attacker, target = attacker.facing_fear(target), target.facing_fear(attacker)
    kind = settings.choice_in(draft.options, "attack")
    facing = "side" if draft.on("unseen") else settings.choice_in(draft.options, "facing")
    medic = target.rules.score("Medic") if draft.on("medic") else NEVER
    body = Body(target, Setting(kind, _cover(draft), medic, target.rules.has("Hold the Line")))
    if not draft.can_resist(target, facing.capitalize()):
        return draft.plan(Fray(body))
    in_battle = draft.on(settings.IN_BATTLE)
    checks = not kind and (in_battle or morale.can_check(draft, body, "Ld", "CL"))
    fire = _Fire(draft, attacker, body, facing.capitalize(), checks)
    stages = list(planning.stages_of(fire.attacks()))
    if in_battle:
        return draft.plan(Fray(body), stages)
    stages += [morale.morale_sub_phase(body)] if checks else []
    stages += morale.explosions(body)
    return draft.plan(Fray(body), [*stages, *[morale.SETTLE] * (checks or fire.mark.shockable)])


def _cover(draft: Draft) -> int:
    cover = draft.situation.cover
    if isinstance(cover, bool):
        return _ORDINARY_COVER if cover else NEVER
    if cover and not 2 <= cover <= 6:
        raise UnreadableInput(f"situation: cover: {cover} is not a save from 2 to 6.")
    return cover or NEVER


class _Fire:
    def __init__(self, draft: Draft, squad: Squad, body: Body, facing: str, checks: bool) -> None:
        self.draft, self.squad, self.body, self.target = draft, squad, body, body.squad
        self.kind, self.distance = body.setting.attack, draft.situation.distance
        mark = planning.mark_of(self.target, TARGET, self.target.counts, facing, checks=checks)
        self.mark = mark._replace(no_statuses=True, shockable=False) if self.kind else mark

    def attacks(self) -> list[tuple[Attack, int]]:
        fired, grenades = [], []
        for group in self.squad.groups:
            shots = [(arm, shot) for arm in group.arms if (shot := self._shot(group, arm))]
            grenades += [(arm, shot, 1) for arm, shot in shots if arm.rules.has("Frag Grenades")]
            guns = [shot for shot in shots if not shot[0].rules.has("Frag Grenades")]
            fired += [(arm, shot, group.count) for arm, shot in self._declared(group, guns)]
        if grenades:
            # One grenade takes the place of the whole unit's volley.
            fired = max(
                fired, grenades[:1], key=lambda s: sum(self._worth([x[:2]]) * x[2] for x in s)
            )
        for arm, attack, _ in fired:
            self.draft.uses(arm)
            self._explain(attack.strike)
        return [(attack, count) for _, attack, count in fired]

    def _explain(self, strike: Strike) -> None:
        notes = self.draft.notes
        if strike.rules.names & {"Blast", "Template"}:
            notes.append("The models under each marker are an estimate unless you give them.")
        if strike.rules.has("Limited"):
            notes.append("Limited weapons are fired.")
        if strike.rules.has("Automated Fire Protocols") and self.kind not in _REACTIONS:
            notes.append("Automated Fire Protocols: these shots can be made only as a reaction.")
        if strike.rules.has("Precision") and self.body.leaders:
            notes.append("Precision picks the leader with the most Wounds.")

    def _worth(self, shots: list[Shot]) -> float:
        return sum(planning.worth(attack, self.body) for _, attack in shots)

    def _declared(self, group: Group, shots: list[Shot]) -> list[Shot]:
        """One weapon a model, or two pistols; more with Firing Protocols; all for a machine."""
        items: dict[str, list[Shot]] = {}
        for shot in shots:
            items.setdefault(shot[0].item, []).append(shot)
        weapons = [
            best for modes in items.values() for best in [self._mode(modes)] * modes[0][0].count
        ]
        if len(weapons) > 1 and not group.types & {"vehicle", "walker"}:
            self.draft.notes.append("Each model fires what does most harm to this target.")
            weapons.sort(key=self._worth, reverse=True)
            pistols = [weapon for weapon in weapons if weapon[0][0].rules.has("Pistol")][:2]
            weapons = weapons[: max(group.rules.level("Firing Protocols"), 1)]
            weapons = max(weapons, pistols, key=lambda some: sum(map(self._worth, some)))
        return [shot for weapon in weapons for shot in weapon]

    def _mode(self, modes: list[Shot]) -> list[Shot]:
        """A weapon's best profile; with Combi, its best two."""
        if len(modes) == 1:
            return modes
        self.draft.notes.append("A weapon with several profiles uses the one that does most harm.")
        modes = sorted(modes, key=lambda shot: -self._worth([shot]))
        combi = [shot for shot in modes if shot[0].rules.has("Combi")][:2]
        return max(modes[:1], combi, key=self._worth)

    def _shot(self, group: Group, arm: Arm) -> Attack | None:
        draft = self.draft
        if arm.melee or not draft.chosen(arm):
            return None
        if arm.rules.has("Frag Grenades") and self.kind != "volley":
            return None
        rules = self._rules(group, arm)
        if reason := self._barred(group, arm, rules):
            draft.notes.append(f"{arm.name} does not fire: {reason}.")
            return None
        draft.questions += arm.questions
        tested = arm.skill is None and not rules.has("Template")
        if arm.questions or (tested and not draft.knows(group, "BS")):
            return None
        strike = Strike(self.mark, arm.strength.of(0), arm.ap, arm.damage, rules)
        dice = arm.attacks if isinstance(arm.attacks, Dice) else Dice.fixed(0)
        strike = self._covering(self._aimed(strike, group, arm), arm)
        attack = Attack(arm.name, dice, strike, (f"Firepower {dice}",))
        attack = self._braced(attack, group).with_effects()
        return attack._replace(willpower=planning.willpower(draft, group, rules))

    def _rules(self, group: Group, arm: Arm) -> Rules:
        rules = planning.rules_with(group, arm)
        if rules.has("Shot Selector"):
            ammunition = settings.choice_in(self.draft.options, "selector")
            self.draft.notes.append(f"Shot Selector gives {ammunition}.")
            rules = rules.plus(look_up(ammunition) or ())
        if self.squad.rules.has("Augury Scanner"):
            rules = rules.plus([("Augury Scanner", 0)])
        return rules

    def _barred(self, group: Group, arm: Arm, rules: Rules) -> str:
        if not self._in_range(group, arm, rules):
            return "the target is out of range"
        if self.draft.on("unseen") and not rules.has("Barrage"):
            return "only Barrage weapons need no line of sight"
        if self.draft.on("spare_limited") and rules.has("Limited"):
            return "it is held back"
        return _unfit(self.kind, group, arm, rules)

    def _in_range(self, group: Group, arm: Arm, rules: Rules) -> bool:
        least, most = arm.reach or (0, 8 if rules.has("Template") else float("inf"))
        if self.distance is None:
            return most > 0
        if self._stationary(group):
            most = most * (1 + (("Ordnance", "r") in rules)) + (("Heavy", "r") in rules)
        return least <= self.distance <= most and most > 0

    def _stationary(self, group: Group) -> bool:
        steady = group.types & {"stable", "superheavy"} and "Rushed" not in self.squad.conditions
        still = self.draft.situation.attacker_moved is False or self.kind in _REACTIONS
        return bool(steady or still) and not self.squad.statuses

    def _braced(self, attack: Attack, group: Group) -> Attack:
        """For a unit that stood still, Ordnance (X) doubles a stat and Heavy (X) adds 1."""
        if self._stationary(group):
            for stat in attack.strike.rules.words("Ordnance"):
                attack = attack.twice(stat, "Ordnance, stationary")
            for stat in attack.strike.rules.words("Heavy"):
                attack = attack.raised(stat, "Heavy, stationary")
        return attack

    def _snap_reasons(self, group: Group, arm: Arm, rules: Rules) -> Iterator[str]:
        squad, target = self.squad, self.target
        yield from sorted(squad.statuses & {"Suppressed", "Routed"})
        if "flyer" in target.types and rules.has("Skyfire") and not squad.statuses:
            return
        if self.draft.on("snap") or "Rushed" in squad.conditions:
            yield "as stated"
        if "flyer" in target.types:
            yield "the target is a Flyer"
        scouts = squad.rules.has("Pre-emptive Strike") and "scouttercio" in group.traits
        if self.kind == "volley" and not (rules.has("Firestorm") or scouts):
            yield "a volley"
        if self.kind == "intercept":
            yield "Intercept"
        if self.draft.on("unseen"):
            yield "no line of sight"
        if rules.has("Macro-auspex") and not all(map(_huge, target.groups)):
            yield "Macro-auspex against a small target"
        steady = group.types & {"stable", "superheavy"} or rules.has("Independent Fire")
        if self.draft.on("split") and group.vehicle and not (steady or _defensive(arm, rules)):
            yield "split fire"

    def _aimed(self, strike: Strike, group: Group, arm: Arm) -> Strike:
        rules = strike.rules
        close = self.distance is not None and self.distance <= rules.level("Melta")
        strike = strike._replace(melta=close and rules.has("Melta") and self.mark.vehicle)
        if rules.has("Template") or (rules.has("Blast") and self.draft.on("unseen")):
            return strike
        skill = group.stats["BS"] if arm.skill is None else arm.skill
        snap = [f"Snap Shots: {reason}" for reason in self._snap_reasons(group, arm, rules)][:1]
        need, critical = charts.ranged_hit(skill, snap=bool(snap))
        why = (f"Ballistic Skill {skill}", *snap)
        return strike._replace(need=need, critical=critical, snap=bool(snap), hit_why=why)

    def _covering(self, strike: Strike, arm: Arm) -> Strike:
        """A marker scores a hit for each model under it."""
        rules, models = strike.rules, sum(self.target.counts)
        if not rules.names & {"Blast", "Template"}:
            return strike
        key = covered_key(arm) if covered_key(arm) in self.draft.options else "covered"
        covered = settings.number_in(self.draft.options, key)
        hits = min(likely_covered(rules) if covered is None else covered, models)
        missed = min(settings.number_in(self.draft.options, "covered_on_miss") or 0, models)
        why = (*strike.why, f"{hits} under the marker")
        return strike._replace(hits=hits, hits_on_miss=missed, why=why)


def covered_key(arm: Arm) -> str:
    """The option that gives the models under one weapon's marker."""
    return f"covered by {arm.name}"


def likely_covered(rules: Rules) -> int:
    size = rules.level("Blast") or (7 if rules.level("Template") else 5)
    return 2 if size <= 3 else 4 if size <= 5 else 6


def fires_in(kind: str, group: Group, arm: Arm) -> bool:
    """Whether a weapon can take part in this kind of attack, given a target in range."""
    if arm.melee or (arm.rules.has("Frag Grenades") and kind != "volley"):
        return False
    return not _unfit(kind, group, arm, planning.rules_with(group, arm))


def _unfit(kind: str, group: Group, arm: Arm, rules: Rules) -> str:
    if (group.stats.get("BS") if arm.skill is None else arm.skill) == 0:
        return "its bearer has no Ballistic Skill"
    if kind == "volley" and not _assault(rules):
        return "a volley takes Assault weapons only"
    if kind in _REACTIONS and group.vehicle and not _defensive(arm, rules):
        tracks = kind == "intercept" and rules.has("Rapid Tracking")
        if not (tracks or rules.has("Automated Fire Protocols")):
            return "a vehicle reacts with Defensive weapons only"
    return ""


def _assault(rules: Rules) -> bool:
    """Implacable Advance makes an Assault weapon of any that is not Heavy or Ordnance."""
    advancing = rules.has("Implacable Advance") and not rules.names & {"Heavy", "Ordnance"}
    return advancing or rules.has("Assault")


def _defensive(arm: Arm, rules: Rules) -> bool:
    return rules.has("Defensive") or arm.strength.of(0) <= 6


def _huge(group: Group) -> bool:
    large = not group.vehicle and group.wounds >= 10
    return large or bool(group.types & {"titan", "knight", "superheavy"})
