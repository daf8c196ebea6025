"""A generated army as a file that reads back legal."""

from random import Random

from rules_engine.assist.generate import Army, NoLegalArmy, generate_for
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import Header
from rules_engine.formats.rosters import FORMATS, read_roster, write_roster
from rules_engine.rulesets import check

_ATTEMPTS = 4


def generate_file(
    data: GameData, faction: Header, points: int, random: Random, format_key: str
) -> tuple[Army, bytes]:
    """Text cannot tell two options of one name apart, so such an army is drawn again."""
    name = f"{faction.name.rpartition(' - ')[2]} {points}"
    for _ in range(_ATTEMPTS):
        army = generate_for(data, faction.id, points, random, name)
        content = write_roster(army.report, format_key)
        reading = read_roster(f"army{FORMATS[format_key].suffix}", content, [data])
        again = check(reading.roster, data)
        same = again.evaluation.points == army.report.evaluation.points
        if same and again.legal and not reading.problems:
            return army, content
    raise NoLegalArmy(
        f"{FORMATS[format_key].name} cannot hold all that the {faction.name} armies found need "
        "to be legal. Write a .rosz file."
    )
