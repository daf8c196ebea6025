"""Each ruleset's common special rules, in short, so that any codex can name them."""

PLAYTEST6_RULES = {
    # Damage and morale
    "Preferred Enemy": "Hits the named foe on 3+ or better, in shooting and in close combat.",
    "Vulnerable to Blasts/Templates": "Blasts and templates have Instant Death (2) against it.",
    "Feel No Pain": "Has a rigid save on the number shown, taken if its other save fails. "
    "Not against AP 1 to 3, critical hits or Instant Death by Strength.",
    "Shielded": "The enemy cannot pick out its models with directed hits.",
    "Eternal Warrior": "Ignores Instant Death up to the level shown.",
    "And They Shall Know No Fear": "Regroups without a test, and fights on if swept.",
    "Fearless": "Passes Morale checks for casualties and to regroup, with no penalties to "
    "Leadership. Level 2 also passes those for terror and pinning; level 3 passes all.",
    "Stubborn": "Takes no penalties to its Leadership.",
    "Cold-blooded": "Chooses whether to pass or fail checks for casualties, pinning and terror.",
    # Movement
    "Jump": "Moves over models and terrain, and is affected only by where it lands.",
    "Airborne": "Moves as with Jump, and lands safely in terrain unless charging or flat out.",
    "Move Through Cover": "May run through difficult terrain, and passes dangerous terrain tests.",
    "Immobile": "Never moves once it is deployed.",
    "Rage": "Must charge the nearest enemy it can see.",
    "Fast": "Shoots as though it had moved one step slower, and may go flat out.",
    "Random Movement": "Its Move is 2D6, rolled each turn.",
    "Fleet": 'Adds 2" to its Move.',
    "Lumbering": "Cannot run or cruise.",
    "Draw Back": "May make a Draw Back move in its Consolidation phase.",
    # Close combat
    "Furious Charge": "Gains +1 Initiative and +1 Strength in a turn in which it assaults.",
    "Hit & Run": "After fighting in its own turn, may break off by passing an Initiative test.",
    "Counter Attack": "When assaulted, gains +1 Attack if it passes a Morale check.",
    # Shooting
    "Massive": "Has cover only if at least half of it is hidden.",
    "Jink": "Gains +1 Evasion if it moved in its last Movement phase.",
    "Slow & Purposeful": "Is Relentless and Lumbering.",
    "Tank Hunter": "Adds 1 to armour penetration rolls against tanks.",
    "Swarm": "Gains +1 Evasion, Eternal Warrior (1) and Vulnerable to Blasts/Templates.",
    "Night Vision": "Re-rolls its spotting range against Veiled units up to the level shown.",
    "Acute Senses": "Re-rolls its spotting range against Veiled units up to the level shown.",
    "Multi-targeting": "Has the number of Shooting actions shown, each with a different weapon.",
    "Relentless": "May fire heavy weapons after moving.",
    "Stealth": "Its cover save is better by the level shown (1 if none), to 2+ at best.",
    "Veiled": "Can be shot only within a rolled spotting range, shorter at each level.",
    "Overwatch": 'May use Defensive Fire on an enemy that ends a move within 12".',
    # Characters and psykers
    "Independent Character": "Is a unit alone, and may join and leave friendly units.",
    "Standard Bearer": "Takes over as squad leader, and as a character, if the leader falls.",
    "Psyker": "Uses one power a turn for each Mastery Level, each after a Psychic test.",
    "Psychic Shooting Attack": "Is fired like a weapon, once the Psychic test is passed.",
    # Vehicles
    "Tank": "Is Massive and may ram. Damage rolls against it are at -1, unless it is "
    "open-topped or the weapon is AP 1.",
    "Behemoth": "Has Multi-targeting (3).",
    "Open-topped": "All passengers may shoot, and they get in and out at any point of the hull.",
    "Assault Transport": "Its passengers may get out and engage even after it has cruised.",
    "Repair": "In place of shooting, mends one damage result on a vehicle in contact on a 5+.",
    # Deployment
    "Deep Strike": "May wait in reserve and arrive in the open field, at a risk near the enemy.",
    "Beacon": 'Friends that deep strike wholly within 6" are never in critical range.',
    "Outflanking": "May wait in reserve and arrive from a short table edge.",
    "Infiltration": "May wait in reserve, to spring an ambush in its first turn or to outflank.",
    "Scouts": 'May move 12" straight after it is deployed.',
    # Weapons
    "Directed Hits": "The attacker picks the casualty from the armour group that failed its save.",
    "Channel": "A psyker may spend a power to wake this weapon's special effect.",
    "Rending": "A 6 to wound always wounds, at AP 2. A 6 to penetrate armour adds a D3.",
    "One Shot": "Can be used once in a game.",
    "Two-handed": "Gives no bonus attack with a second weapon, and makes no directed hits.",
    "Master-crafted": "Re-rolls one miss each time it is used.",
    "Instant Death": "Each unsaved wound takes an extra Wound, whatever its Strength.",
    "Poison": "Wounds on the number shown, whatever the target's Toughness.",
    "Coarse": "Pairs only with an identical weapon, and makes no directed hits.",
    "Barrage": "Is lobbed over obstacles: it is Indirect and Pinning.",
    "Indirect": "Needs no line of sight. Only the terrain a model stands in gives it cover.",
    "Anti-Aircraft": "Always counts as at point blank range against a flyer.",
    "Entangling": "A unit that it hits treats its next move as difficult and dangerous.",
    "Co-axial": "If it hits, the main gun is twin-linked against the same target.",
    "Lance": "Treats armour above 12 as 12.",
    "Gets Hot!": "Overheats on a 1, wounding its bearer, who may save.",
    "Melta": "Rolls an extra die to penetrate armour within half range, or in close combat.",
    "Sniper": "Has Pinning, Rending, Poison (4+) and Directed Hits.",
    "Targeter": "Its target counts as stationary for Evasion.",
    "Twin-linked": "Re-rolls misses.",
    "Pinning": "A unit that it wounds must take a Morale check (pinning).",
    "Gauss": "A 6 to penetrate armour is at least a glancing hit.",
    "Tesla": "Each 6 to hit scores two more hits.",
    "Parry": "Its wielder saves close combat blows on 5+, whatever their AP.",
    "Deep Cuts": "Re-rolls failed rolls to wound.",
    "Cleave": "Rolls 2D6 to penetrate armour.",
    "Mounted": "Can be used only while its bearer has Multi-targeting.",
    "Stun": "A model that survives its wound strikes last in the next Assault phase.",
    "Haywire": "Each hit on a vehicle glances on 2 to 5 and penetrates on a 6.",
    "Mine": "Can be used against vehicles only.",
    "Always Strike Last": "Its blows fall after all others.",
}

NINTH_RULES = {
    "Feel No Pain": "Roll a die for each wound that it would lose: the number shown keeps it.",
    "Objective Secured": "Holds an objective against any number of models that lack this rule.",
    "Passes Morale tests": "Its unit never has to roll for morale.",
    "Halve damage": "Attacks do half their Damage to it, rounding up.",
    "-1 Damage": "Attacks do 1 less Damage to it, but at least 1.",
    "-1 to be hit": "Hit rolls against its unit are 1 lower.",
}

ELEVENTH_RULES = {
    # Weapons
    **{
        f"Anti-{foe}": f"Against {foe} units, a natural wound roll of the number shown is critical."
        for foe in ("Infantry", "Monster", "Vehicle", "Fly", "Psyker", "Character")
    },
    "Assault": "May be fired after an advance.",
    "Blast": "One more attack, or the number shown, per five models in the target. "
    "Never fired at an engaged unit.",
    "Cleave": "Against a single target, the number shown in extra attacks per five models in it.",
    "Close-Quarters": "May be fired at an enemy that its unit is engaged with. A model that is no "
    "Monster or Vehicle fires these or its other guns.",
    "Pistol": "The same as Close-Quarters: it may be fired while engaged.",
    "Devastating Wounds": "A critical wound deals its Damage as mortal wounds, all to one model.",
    "Extra Attacks": "Strikes as well as its bearer's chosen melee weapon.",
    "Hazardous": "Roll a die after using it. On 1 or 2 its unit takes a mortal wound, or three "
    "if it is all Monsters or Vehicles.",
    "Heavy": '+1 to hit in your Shooting phase if its unit is unengaged and moved 3" at most.',
    "Ignores Cover": "Its target gets no cover, from any source.",
    "Indirect Fire": "May fire at a target that it cannot see, though most such shots miss.",
    "Lance": "+1 to wound in a turn in which its unit charged.",
    "Lethal Hits": "A critical hit may wound without a roll.",
    "Melta": "Adds the number shown to its Damage within half range.",
    "One Shot": "Fires once in a battle.",
    "Precision": "Its wounds may go to a visible Character before the bodyguard.",
    "Psychic": "May ignore anything that makes it less likely to hit, cover included.",
    "Rapid Fire": "The number shown in extra attacks within half range.",
    "Sustained Hits": "A critical hit scores the number shown in extra hits.",
    "Torrent": "Hits without a roll.",
    "Twin-linked": "May re-roll its wound rolls.",
    # Units
    "Feel No Pain": NINTH_RULES["Feel No Pain"],
    "Stealth": "Has cover against all shooting, if every model in its unit has this rule.",
    "Lone Operative": 'Unless it is attached to a unit, it cannot be shot from beyond 12".',
    "Deadly Demise": 'Roll a die when it dies. On a 6, each unit within 6" takes the number shown '
    "in mortal wounds.",
    "Deep Strike": 'May arrive from reserve anywhere more than 8" from the enemy.',
    "Infiltrators": 'May deploy anywhere more than 8" from the enemy and their zone.',
    "Scouts": 'Moves the distance shown before the battle, staying more than 8" from the enemy.',
    "Firing Deck": "Fires one gun from each of that many passengers.",
    "Fights First": "Fights in the first step of the Fight phase.",
    "Hover": 'Flies without giving up 2" of its move.',
    "Halve damage": NINTH_RULES["Halve damage"],
    "-1 Damage": NINTH_RULES["-1 Damage"],
}
