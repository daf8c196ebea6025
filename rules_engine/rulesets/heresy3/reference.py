"""The Horus Heresy's reference: its turn, its charts and its reactions."""

from rules_engine.rulesets import reference as words
from rules_engine.rulesets.heresy3.battle.state import PHASES
from rules_engine.rulesets.heresy3.combat import charts
from rules_engine.rulesets.reference import Chart, Deck, Phase, Ploy, Reference, score, scores

_TEN = range(1, 11)
_TURN = (
    Phase("Start", "Resolve the effects that start a turn."),
    Phase(
        "Movement",
        "Reserves arrive on a 3+. Move M, or Rush M + I and neither shoot nor charge. Routed "
        "units fall back I + D6.",
        f"{words.MOVING}|rush",
    ),
    Phase(
        "Shooting",
        "Each unit attacks one target. Losing a quarter of its models to one attack means a "
        "Leadership Check, or the unit is Routed.",
        words.SHOOTING,
        "ranged",
    ),
    Phase(
        "Assault",
        "Charge within 12″: set-up move, volleys, then the higher of two dice; after a failure, "
        "a Cool Check or be Stunned. Challenges, fights and their resolution follow.",
        f"{words.FIGHTING}|{words.CHARGING}|challenges?|gambit|combat",
        "melee",
    ),
    Phase(
        "End",
        "One Check to shed each status: Leadership if Routed, otherwise Cool. Score objectives.",
        "victory points?|objectives?",
    ),
)
_STATUSES = Chart(
    "Statuses",
    ("Status", "Effect"),
    (
        ("Pinned", "It cannot move, Rush, charge, Pursue or Disengage."),
        ("Suppressed", "It fires only Snap Shots."),
        ("Stunned", "It cannot react."),
        ("Routed", "It falls back, fires only Snap Shots, and cannot react or charge."),
    ),
    "With any status it holds no objective, charges Disordered and fights at Initiative 1. "
    "A Check is 2D6 at or under the characteristic.",
)
_VEHICLES = Chart(
    "Vehicles",
    ("D6 + S", "Result"),
    (
        ("Below AV", "Nothing."),
        ("Equals AV", "Glancing. On a D6: 1–2 Stunned, 3–4 Pinned, 5–6 Suppressed."),
        ("Above AV", "Penetrating. It loses Hull Points to the hit's Damage."),
    ),
    "A status that it already has costs 1 HP. So does any glance on a Super-heavy or Flyer.",
)


def _reaction(name: str, when: str, effect: str, *phases: str) -> Ploy:
    return Ploy(name, "1 point", effect, when, phases)


_REACTIONS = (
    _reaction(
        "Reposition",
        "An enemy ends a move within 12″ and in sight",
        "Your unit moves up to its Initiative in inches.",
        "Movement",
    ),
    _reaction(
        "Intercept",
        "An enemy arrives from reserve",
        "Your unit fires Snap Shots at it.",
        "Movement",
    ),
    _reaction(
        "Death or Glory",
        "A vehicle drives through your unit",
        "One model hits its front armour without a roll, and dies unless that destroys or pins it.",
        "Movement",
    ),
    _reaction(
        "Return Fire",
        "Your unit is shot at",
        "It shoots back before its casualties are removed.",
        "Shooting",
    ),
    _reaction(
        "Overwatch",
        "Your unit is charged",
        "In place of its volley, it shoots the charger at its full Ballistic Skill.",
        "Assault",
    ),
    _reaction(
        "Evade",
        "Your unit of only Light or Cavalry models is charged",
        "After the volleys it moves its Initiative in inches.",
        "Assault",
    ),
    _reaction(
        "Heroic Intervention",
        "The enemy issues no challenge in a combat",
        "You issue one there.",
        "Assault",
    ),
    _reaction(
        "Nullify",
        "Your unit fails to resist a Curse",
        "Your Psyker who sees the caster or the target cancels it on a Willpower Check, modified "
        "by its WP less the caster's.",
    ),
)


def _shooting() -> Chart:
    aimed = [charts.ranged_hit(skill, snap=False) for skill in _TEN]
    rows = (
        ("Hit", *(score(hit) for hit, _ in aimed)),
        ("Critical", *(score(critical) for _, critical in aimed)),
        ("Snap Shot", *(score(charts.ranged_hit(skill, snap=True)[0]) for skill in _TEN)),
    )
    return Chart("To hit: shooting", ("", *map(str, _TEN)), rows, "A is automatic.", "BS")


REFERENCE = Reference(
    words.turn(PHASES, *_TURN),
    (
        scores("To hit: melee", ("WS", _TEN), ("Target's WS", _TEN), charts.melee_hit),
        scores("To wound", ("S", _TEN), ("Toughness", _TEN), charts.wound),
        _shooting(),
        _VEHICLES,
        _STATUSES,
    ),
    (
        Deck(
            "Reactions",
            _REACTIONS,
            "A unit reacts once in a turn, and not while Stunned, Routed or locked. A vehicle "
            "reacts with Defensive weapons only.",
        ),
    ),
)
