"""What differs between rulesets: profile columns, unit types, slots and charts.

Profile types and columns are named as in each game's community data, so that one reader serves
both. To add a ruleset, add a `System` to `SYSTEMS`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_engine.catalogue.logic import Constraint, Query
from rules_engine.catalogue.model import (
    Category,
    CategoryLink,
    CostType,
    DataFile,
    Entry,
    Header,
    ProfileType,
    Rule,
)
from rules_engine.formats.codex.common_rules import ELEVENTH_RULES, NINTH_RULES, PLAYTEST6_RULES
from rules_engine.formats.codex.heresy3_rules import HERESY3_RULES
from rules_engine.formats.codex.names import make_id
from rules_engine.formats.codex.notation import parse_span

POINTS = "pts"
TRANSPORT = "Dedicated Transport"
TYPE_COLUMNS = ("Unit Type", "Type")


@dataclass(frozen=True, eq=False)
class System:
    key: str
    name: str
    profiles: Mapping[str, str]
    """Each profile type's columns. Those after a semicolon may be left out."""
    unit_types: Mapping[str, str]
    """The profile type that each unit type prints."""
    charts: Mapping[str, Mapping[str, str]]
    ranged: str = "Weapon"
    melee: str = "Weapon"
    wargear: str = "Abilities"
    power: str = "Psychic Power"
    rules: Mapping[str, str] = field(default_factory=dict)
    shares_slots: bool = False
    """Whether its ruleset reads a unit's `fills`."""

    @property
    def id(self) -> str:
        return f"rollcall-{self.key}"

    @property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(slot for chart in self.charts.values() for slot in chart))

    @property
    def categories(self) -> list[str]:
        marks = ["Unique", TRANSPORT, "Two Slots", "No Slot"]
        return list(dict.fromkeys([*self.slots, *marks, *self.unit_types]))

    def columns(self, profile_type: str) -> list[str]:
        return self.profiles[profile_type].replace(";", ",").strip(", ").split(", ")

    def needed_columns(self, profile_type: str) -> list[str]:
        return [name for name in self.profiles[profile_type].split(";")[0].split(", ") if name]

    def id_of(self, *parts: str) -> str:
        return make_id(self.id, *parts)

    def chart(self, chart_id: str, name: str, slots: Mapping[str, str]) -> Entry:
        links = []
        for slot, count in slots.items():
            link_id, span = make_id(chart_id, slot), parse_span(count)
            limits = tuple(
                Constraint(make_id(link_id, kind), kind, value, Query())
                for kind, value in (("min", span.least or None), ("max", span.most))
                if value is not None
            )
            category = self.id_of("category", slot)
            links.append(CategoryLink(link_id, category, slot, constraints=limits))
        return Entry(chart_id, name, kind="force", categories=tuple(links))

    def data_file(self) -> DataFile:
        return DataFile(
            Header(self.id, self.name, revision="1"),
            cost_types=(CostType(POINTS, "pts"),),
            profile_types=tuple(
                ProfileType(
                    self.id_of("profile", name),
                    name,
                    tuple((self.id_of("column", name, c), c) for c in self.columns(name)),
                )
                for name in self.profiles
            ),
            categories=tuple(Category(self.id_of("category", n), n) for n in self.categories),
            forces=tuple(
                self.chart(self.id_of("chart", name), name, slots)
                for name, slots in self.charts.items()
            ),
            shared_info=tuple(
                Rule(self.id_of("rule", name), name, text) for name, text in self.rules.items()
            ),
            ruleset=self.key,
        )


def _each(names: str, value: str) -> dict[str, str]:
    return dict.fromkeys(names.split(", "), value)


def _five_slots(counts: str) -> dict[str, str]:
    slots = ("HQ", "Troops", "Elites", "Fast Attack", "Heavy Support")
    return dict(zip(slots, counts.split(), strict=True))


_PLAYTEST6 = System(
    key="playtest6",
    name="Sixth Edition Playtest",
    profiles={
        "Unit": "Unit Type, WS, BS, S, T, W, I, A, Ld, Sv",
        "Vehicle": "Type, BS, Front, Side, Rear; Transport Capacity, Fire Points, Access Points",
        "Walker": "Type, WS, BS, S, Front, Side, Rear, I, A",
        "Weapon": "Range, Strength, AP, Type",
        "Wargear Item": "Description",
        "Psychic Power": "; Power Category, Range, Details",
    },
    unit_types={
        **_each("Infantry, Beasts, Cavalry, Jump Infantry, Flying Infantry", "Unit"),
        **_each("Jet Pack Infantry, Bikes, Jetbikes, Eldar Jetbikes", "Unit"),
        **_each("Monstrous Creature, Gargantuan Creature", "Unit"),
        **_each("Ground Vehicle, Skimmer, Fast Skimmer, Artillery, Fortification", "Vehicle"),
        "Walker": "Walker",
    },
    charts={"Standard Detachment": _five_slots("1-2 2-6 0-3 0-3 0-3")},
    wargear="Wargear Item",
    rules=PLAYTEST6_RULES,
    shares_slots=True,
)

_NINTH = System(
    key="ninth",
    name="Ninth Edition",
    profiles={
        "Unit": "M, WS, BS, S, T, W, A, Ld, Save",
        "Weapon": "Range, Type, S, AP, D; Abilities",
        "Abilities": "Description",
        "Transport": "Capacity",
        "Psyker": "Cast, Deny; Powers Known, Other",
        "Psychic Power": "; Warp Charge, Range, Details",
        "Wound Track": "Remaining W; Characteristic 1, Characteristic 2, Characteristic 3",
        "Stat Damage - M/BS/A": "Remaining W, Movement, BS, Attacks",
    },
    unit_types=_each("Infantry, Beast, Biker, Cavalry, Swarm, Monster, Vehicle, Building", "Unit"),
    charts={
        f"{name} Detachment": _five_slots(counts) | {"Flyer": "0-2", TRANSPORT: "any"}
        for name, counts in {
            "Patrol": "1-2 1-3 0-2 0-2 0-2",
            "Battalion": "2-3 3-6 0-6 0-3 0-3",
            "Brigade": "3-5 6-12 3-8 3-5 3-5",
            "Vanguard": "1-2 0-3 3-6 0-2 0-2",
            "Spearhead": "1-2 0-3 0-2 0-2 3-6",
            "Outrider": "1-2 0-3 0-2 3-6 0-2",
        }.items()
    },
    rules=NINTH_RULES,
)

_ELEVENTH_TYPES = "Infantry, Swarm, Mounted, Beast, Monster, Vehicle, Fortification"
_ELEVENTH = System(
    key="eleventh",
    name="Eleventh Edition",
    profiles={
        "Unit": "M, T, Sv, W, LD, OC; InSv",
        "Ranged Weapons": "Range, A, BS, S, AP, D; Keywords",
        "Melee Weapons": "Range, A, WS, S, AP, D; Keywords",
        "Abilities": "Description",
        "Transport": "Capacity",
    },
    unit_types=_each(_ELEVENTH_TYPES, "Unit"),
    charts={
        "Army Roster": {
            "Epic Hero": "any",
            "Character": "1+",
            **_each(f"Battleline, {_ELEVENTH_TYPES}, {TRANSPORT}", "any"),
        }
    },
    ranged="Ranged Weapons",
    melee="Melee Weapons",
    power="Abilities",
    rules=ELEVENTH_RULES,
)

_HERESY3 = System(
    key="heresy3",
    name="Heresy Third Edition",
    profiles={
        "Profile": "Type, M, WS, BS, S, T, W, I, A, LD, CL, WP, IN, SAV; INV",
        "Vehicle": "Type, M, BS, Front Armour, Side Armour, Rear Armour, HP; "
        "Transport Capacity, Access Points",
        "Ranged Weapon": "R, FP, RS, AP, D; Special Rules, Traits",
        "Melee Weapon": "IM, AM, SM, AP, D; Special Rules, Traits",
        "Wargear": "; Summary, Description",
    },
    unit_types={
        **_each("Infantry, Cavalry, Walker, Automata, Paragon", "Profile"),
        "Vehicle": "Vehicle",
    },
    charts={
        "Crusade Primary Detachment": {
            "High Command": "0-1",
            "Command": "0-3",
            **_each("Troops, Transport", "0-4"),
        },
        "Warlord Detachment": _each("Warlord, Retinue, Heavy Transport", "0-1"),
        "Lord of War Detachment": {"Lord of War": "0-2"},
        "Allied Detachment": {"Command": "0-2", "Troops": "0-4"},
        "Auxiliary - Armoured Fist": _each("Transport, Heavy Transport", "0-4"),
        "Auxiliary - Tactical Support": _each("Troops, Support", "0-2"),
        "Auxiliary - Armoured Support": {"Armour": "0-4"},
        "Auxiliary - Heavy Support": {"War-engine": "0-1"},
        "Auxiliary - Combat Pioneer": {"Recon": "0-2"},
        "Auxiliary - Shock Assault": {"Heavy Assault": "0-2"},
        "Auxiliary - First Strike": {"Fast Attack": "0-2"},
        "Apex - Combat Retinue": {"Retinue": "0-3"},
        "Apex - Officer Cadre": {"Command": "0-2"},
        "Apex - Army Vanguard": {"Elites": "0-3"},
    },
    ranged="Ranged Weapon",
    melee="Melee Weapon",
    wargear="Wargear",
    power="Wargear",
    rules=HERESY3_RULES,
)

SYSTEMS = {system.key: system for system in (_PLAYTEST6, _NINTH, _ELEVENTH, _HERESY3)}
