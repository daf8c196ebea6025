"""The names of the rules that this ruleset knows, and what other editions call them.

An alias maps a printed name to one or more known rules, separated by commas.
"""

UNIVERSAL = (
    "Preferred Enemy", "Shielded", "Fearless", "Stubborn", "Cold-blooded", "Intractable",
    "Furious Charge", "Counter Attack", "Tank Hunter", "Night Vision", "Stealth", "Veiled", "Crew",
    "And They Shall Know No Fear", "Overwatch", "Assault Grenades", "Defensive Grenades",
    "Cannot Sweep",
)  # fmt: skip
"""One model gives these to its whole unit (R10)."""

UNANIMOUS = ("Jink", "Cleansing Smash", "Hit & Run")
"""These work only if every model has them (R10)."""

INDIVIDUAL = (
    "Vulnerable to Blasts/Templates", "Feel No Pain", "Eternal Warrior", "Monstrous", "Hulk",
    "Massive", "Flesh & Steel", "Swarm", "Multi-targeting", "Relentless", "Aerial Assault", "Fast",
    "Character", "Independent Character", "Standard Bearer", "Psyker", "Vehicle", "Tank",
    "Behemoth", "Open-topped", "Super-heavy", "Structure Points", "Power Fields", "Void Shields",
    "Extra Armour", "Flyer", "Immobile", "Jump", "Airborne", "Storm Shield", "Armour Save",
    "Invulnerable Save", "Rigid Save", "Cover Save", "Always Strike First",
)  # fmt: skip

WEAPON = (
    "Grenade", "Grenade Launcher", "Directed Hits", "Destroyer", "Rending", "Two-handed",
    "Master-crafted", "Instant Death", "Poison", "Coarse", "Anti-Aircraft", "Co-axial",
    "Gun Battery", "Lance", "Gets Hot!", "Melta", "Sniper", "Targeter", "Twin-linked", "Pinning",
    "Gauss", "Gracing Hit", "Tesla", "Parry", "Deep Cuts", "Cleave", "Haywire", "Mine", "Channel",
    "Mounted", "Stun", "Always Strike Last", "Blast", "Template", "Rail", "Indirect", "Barrage",
    "Apocalyptic Barrage", "Ignores Cover", "One Shot", "Psychic Shooting Attack", "Extra Attacks",
)  # fmt: skip
"""On a model, these hold for all its attacks."""

OUTSIDE_ATTACKS = (
    "Deep Strike", "Beacon", "Outflanking", "Infiltration", "Scouts", "Move Through Cover",
    "Skilled", "Rage", "Random Movement", "Fleet", "Agile", "Lumbering", "Gallop", "Draw Back",
    "Ram", "Supersonic", "Gargantuan", "Repair", "Smoke Launchers", "Assault Transport",
    "Rapid Insertion", "Psychic Hood", "Entangling", "Transport", "Fighter Aircraft", "Gunship",
    "Inferno", "Titan", "Teleport", "Bombardment", "Shock Wave", "Passive", "Segmented",
    "Orbital Defences", "Comm Station", "Shifting Field", "Moves as Cavalry",
    "Moves as Jump Infantry", "Moves as Jetbike",
)  # fmt: skip
"""Playtest rules that a battle needs, and that do not change an attack."""

DEFAULT_LEVELS = {"Feel No Pain": 4, "Poison": 4, "Blast": 3, "Rigid Save": 4, "Cover Save": 5}
"""What a rule with no number means, where that is not 1. A blast's level is its width."""

ROLLS = frozenset(
    {"Feel No Pain", "Poison", "Armour Save", "Invulnerable Save", "Rigid Save", "Cover Save"}
)
"""Rules whose level is a score to roll, so that the lowest is the best."""

SPELLINGS = {
    "Acute Senses": "Night Vision",
    "Night Vision/Acute Senses": "Night Vision",
    "Vulnerable to Blasts": "Vulnerable to Blasts/Templates",
    "Vulnerable to Templates": "Vulnerable to Blasts/Templates",
    "Poisoned": "Poison",
    "Corrosive": "Poison",
    "Coarse Weapon": "Coarse",
    "Coaxial": "Co-axial",
    "Counterattack": "Counter Attack",
    "Grazing Hit": "Gracing Hit",
    "Small Blast": "Blast (3)",
    "Large Blast": "Blast (5)",
    "Massive Blast": "Blast (7)",
    "Apocalyptic Blast": "Blast (10)",
    "Hellstorm": "Template (2)",
    "One Use": "One Shot",
    "One Use Only": "One Shot",
    "One Shot Only": "One Shot",
    "No Cover Sv": "Ignores Cover",
    "Psychic": "Psychic Shooting Attack",
    "Mastery Level": "Psyker",
    "Slow & Purposeful": "Relentless, Lumbering",
    "Bounding Leap": "Gallop",
    "Infiltrate": "Infiltration",
    "Outflank": "Outflanking",
    "Skilled Rider": "Skilled",
    "Skilled Driver": "Skilled",
    "Obscured": "Cover Save",
    "Super-heavy Vehicle": "Super-heavy",
    "Titan Holo-fields": "Veiled (1), Invulnerable Save (4), Shifting Field",
    "Orbital Defenses": "Orbital Defences",
    "Moves as Beasts": "Moves as Cavalry",
    "Skilled Pilot": "Skilled",
    "Skilled Ranger": "Skilled",
    "Fleet of Foot": "Fleet",
    "Fleet of Claw": "Fleet",
    "Fleet of Hoof": "Fleet",
}

WARGEAR = {
    "Iron Halo": "Invulnerable Save (4)",
    "Rosarius": "Invulnerable Save (4)",
    "Refractor Field": "Invulnerable Save (5)",
    "Combat Shield": "Invulnerable Save (6)",
    "Terminator Armour": "Armour Save (2), Invulnerable Save (5), Relentless, Cannot Sweep",
    "Artificer Armour": "Armour Save (2)",
    "Mega Armour": "Armour Save (2), Relentless, Lumbering",
    "Power Armour": "Armour Save (3)",
    "Heavy Aspect Armour": "Armour Save (3)",
    "Aspect Armour": "Armour Save (4)",
    "Carapace Armour": "Armour Save (4)",
    "Scout Armour": "Armour Save (4)",
    "'Eavy Armour": "Armour Save (4)",
    "Flak Armour": "Armour Save (5)",
    "Mesh Armour": "Armour Save (5)",
    "Rune Armour": "Invulnerable Save (4)",
    "Camo Cloak": "Stealth",
    "Narthecium": "Feel No Pain",
    "Jump Pack": "Jump, Deep Strike",
    "Teleport Homer": "Beacon",
    "Locator Beacon": "Beacon",
    "Assault Vehicle": "Assault Transport",
    "Blessing of the Omnissiah": "Repair",
    "Mek's Tools": "Repair",
    "Grav Chute Insertion": "Rapid Insertion",
}
"""Items that 5th- and 7th-edition data give only as prose."""

SEVENTH = {
    "Unwieldy": "Always Strike Last",
    "Specialist Weapon": "Coarse",
    "Shred": "Deep Cuts",
    "Armourbane": "Cleave",
    "Fleshbane": "Poison (2+)",
    "Concussive": "Stun",
    "Concussion": "Stun",
    "Force": "Channel",
    "Skyfire": "Anti-Aircraft",
    "Bladestorm": "Rending",
    "Sunder": "Tank Hunter",
    "Precision Shots": "Directed Hits",
    "Precision Strikes": "Directed Hits",
    "Destroyer Weapon": "Destroyer",
    "Vortex": "Destroyer",
    "Apocalyptic Mega-blast": "Blast (10)",
    "Torrent": "Template",
    "Beam": "Rail",
    "Two-Weapons": "Extra Attacks",
    "Witchfire": "Psychic Shooting Attack",
    "Shrouded": "Stealth (2)",
    "Zealot": "Fearless",
    "Hatred": "Preferred Enemy",
    "Daemon": "Invulnerable Save (5)",
    "Reanimation Protocols": "Feel No Pain (5+)",
    "Brotherhood of Psykers": "Psyker",
}
"""7th-edition terms, each as the nearest playtest rule."""

NO_BEARING = (
    "Combat Squads", "Combined Squad", "Searchlight", "Dozer Blade", "Amphibious", "Bulky",
    "Very Bulky", "Extremely Bulky", "Objective Secured", "Inertial Guidance System",
    "Drop Pod Assault", "Mobile Command Vehicle", "Interceptor", "Missile", "Warp Charge",
    "Primaris Power", "Vector Dancer", "Battle Focus", "'Ere We Go!", "Warlord", "Unique",
    "Hover", "Grot Riggers", "It Will Not Die", "Siege Shield",
)  # fmt: skip
"""Other editions' rules that change nothing in an attack, and so are not listed as left out."""
