"""The weapons that the rulebook itself gives, for data that names one without a profile."""

from __future__ import annotations

from functools import lru_cache

from rules_engine.combat.sides import Weapon
from rules_engine.rulesets.playtest6.combat.vocabulary import key_of

_SHOOTING = """
Battle cannon | 72 | 8 | 3 | Ordnance 1, Large Blast
Big shoota | 36 | 5 | 5 | Assault 3
Boltgun = Bolter | 24 | 4 | 5 | Rapid Fire 1
Burst cannon | 18 | 5 | 5 | Assault 4
Dark lance | 36 | 8 | 2 | Heavy 1, Lance
Daemonic gaze | 24 | 5 | 3 | Assault 3
Deathspitter | 18 | 5 | 5 | Assault 3
Flamer | Template | 4 | 5 | Assault 1
Grenade launcher: frag | 24 | 3 | 6 | Assault 1, Blast, Grenade Launcher
Grenade launcher: krak | 24 | 6 | 4 | Assault 1, Grenade Launcher
Harvester | 24 | 4 | 5 | Assault 6
Rokkit launcha | 24 | 8 | 3 | Assault 1
Lascannon | 48 | 9 | 2 | Heavy 1
Bolt pistol | 12 | 4 | 5 | Pistol
Plasma pistol | 12 | 7 | 2 | Pistol, Gets Hot!
"""
_COMBAT = """
Basic attack | - | S | - | Combat, Two-handed
Close combat weapon = Chainsword = Combat blade = Combat knife = Choppa | - | S | 6 | Combat
Power weapon = Power sword = Crozius arcanum | - | S | 2 | Combat, Parry
Relic blade | - | 6 | 2 | Combat, Two-handed
Power fist = Power claw = Power klaw | - | 2S | 2 | Combat, Coarse, Always Strike Last
Chainfist | - | 2S | 2 | Combat, Coarse, Always Strike Last, Cleave
Lightning claw | - | S | 2 | Combat, Coarse, Deep Cuts
Force weapon | - | S | 2 | Combat, Coarse, Channel
Witchblade | - | 7 | - | Combat
Monstrous close combat weapon | - | 2S | 2 | Combat, Coarse, Cleave
Dreadnought close combat weapon = Dreadnought CCW | - | 2S | 2 | Combat, Coarse, Mounted
Titan close combat weapon | - | D | 2 | Combat, Always Strike Last, Extra Attacks (3)
Thunder hammer | - | 2S | 2 | Combat, Stun
Assault grenades = Frag grenades = Plasma grenades = Stikkbombs | - | 3 | 6 | Combat, Grenade
Defensive grenades = Photon grenades = Blight grenades | - | 4 | 6 | Combat, Grenade
Krak grenades | - | 6 | 4 | Combat, Grenade
Haywire grenades | - | - | - | Combat, Grenade, Haywire, Mine
Melta bombs | - | 8 | 1 | Combat, Grenade, Melta, Mine
Tankbusta bombs | - | 6 | 1 | Combat, Grenade, Mine
"""
_PISTOLS_IN_COMBAT = """
Bolt pistol | - | 4 | 5 | Combat
Inferno bolt pistol | - | 4 | 5 | Combat, Rending
Cutter pistol | - | 6 | 5 | Combat, Melta
Exitus pistol | - | - | 5 | Combat, Rending, Poison (2+)
Fusion pistol | - | 8 | 5 | Combat, Melta
Graviton beamer | - | 10 | 5 | Combat, Gets Hot!
Hand flamer | - | 5 | 5 | Combat, Rending
Infernus pistol | - | 5 | 5 | Combat, Melta
Needle pistol | - | - | 3 | Combat, Poison (2+), One Shot
Plasma pistol | - | 7 | 5 | Combat, Rending
Pulse pistol | - | 5 | 5 | Combat
Ripper pistol = Stinger pistol | - | - | 5 | Combat, Rending, Poison (4+)
Shuriken pistol | - | 4 | 5 | Combat
Slugga | - | 4 | 6 | Combat
Splinter pistol | - | - | 5 | Combat, Poison (4+)
Zeal bolt pistol | - | 5 | 5 | Combat
"""


def _table(text: str) -> dict[str, tuple[Weapon, ...]]:
    """`=` separates a row's names. The modes of one weapon share what is before `:`."""
    table: dict[str, tuple[Weapon, ...]] = {}
    for row in filter(None, text.splitlines()):
        titles, *cells = (cell.strip() for cell in row.split("|"))
        stats = dict(zip(("range", "S", "AP", "type"), cells, strict=True))
        spellings = titles.split(" = ")
        for title in spellings:
            key = key_of(title.partition(":")[0])
            weapon = Weapon(spellings[0], stats, item=spellings[0].partition(":")[0])
            table[key] = (*table.get(key, ()), weapon)
    return table


_WEAPONS = _table(_SHOOTING + _COMBAT)
_PISTOLS = _table(_PISTOLS_IN_COMBAT)
_PREFIXES = ("apairof", "pairof", "two", "mastercrafted", "twinlinked")
NAMES = tuple(dict.fromkeys(modes[0].item for modes in _WEAPONS.values()))


@lru_cache(maxsize=4096)
def modes_of(name: str) -> tuple[Weapon, ...]:
    """The rulebook's profiles for a weapon of this name; empty if it has none."""
    key = key_of(name)
    for prefix in _PREFIXES:
        key = key.removeprefix(prefix)
    return _WEAPONS.get(key, ())


def pistol_in_combat(name: str) -> Weapon | None:
    """A pistol's second profile (R94)."""
    key = key_of("Inferno bolt pistol" if "inferno bolts" in name.casefold() else name)
    return _PISTOLS[key][0] if key in _PISTOLS else None
