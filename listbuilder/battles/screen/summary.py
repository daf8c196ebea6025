"""A battle's report, laid out for the page and for paper."""

from dataclasses import dataclass
from itertools import cycle
from typing import Any

from listbuilder.battles.models import Battle, standing_steps
from listbuilder.battles.position import Position, rules_of, setup_of
from listbuilder.battles.screen import play, story
from listbuilder.battles.screen.forces import takes_part
from listbuilder.battles.services import clock
from rules_engine.battle.report import Turn, report
from rules_engine.rulesets import RULESETS

WIDTH, HEIGHT, MARGIN = 360, 150, 22
DASHES = ("none", "5 3", "1.5 2.5", "10 3", "7 2 1.5 2", "3 6")
"""By player, so that the lines can be told apart on paper."""


@dataclass(frozen=True)
class Chart:
    """Each player's score after every turn, as the points of a line."""

    lines: list[tuple[str, str]]
    rounds: list[tuple[int, float]]
    top: int


def _chart(turns: list[Turn], players: range) -> Chart | None:
    top = max((total for turn in turns for total in turn.totals), default=0)
    if len(turns) < 2 or top <= 0:
        return None

    def x(index: float) -> float:
        return round(MARGIN + (WIDTH - MARGIN - 6) * index / len(turns), 1)

    def y(total: int) -> float:
        return round(HEIGHT - MARGIN - (HEIGHT - MARGIN - 8) * max(total, 0) / top, 1)

    series = [[0, *(turn.totals[player] for turn in turns)] for player in players]
    lines = [" ".join(f"{x(n)},{y(total)}" for n, total in enumerate(each)) for each in series]
    places: dict[int, list[int]] = {}
    for index, turn in enumerate(turns):
        places.setdefault(turn.round, []).append(index)
    rounds = [(number, x((at[0] + at[-1] + 1) / 2)) for number, at in places.items() if number]
    return Chart(list(zip(lines, cycle(DASHES))), rounds, top)


def summary(battle: Battle) -> dict[str, Any]:
    setup, rules = setup_of(battle), rules_of(battle.ruleset)
    steps = standing_steps(battle).filter(number__lte=battle.last_step).only("battle", "events")
    found = report(setup, rules, (event for step in steps for event in story.events_of(step)))
    context = play.scoreboard(Position.of(battle), notes=False)
    names = [army.player_name for army in setup.armies]
    return context | {
        "report": found,
        "game_name": RULESETS[battle.ruleset].name,
        "mission": next((each for each in rules.missions if each.key == battle.mission), None),
        "chart": _chart(found.turns, found.game.players),
        "legend": list(zip(context["forces"], cycle(DASHES))),
        "map_name": setup.layout.get("map", {}).get("name", ""),
        "turns": [
            (turn, names[turn.player], [(names[p], why, points) for p, why, points in turn.scored])
            for turn in found.turns
        ],
        "sides": [
            {
                "force": force,
                "points": army.points,
                "luck": found.luck[force.player],
                "minutes": round(clock.spent(battle, force.player) / 60),
                "deeds": [
                    found.deeds[piece.id]
                    for piece in army.pieces
                    if takes_part(found.game, piece.id)
                ],
            }
            for force, army in zip(context["forces"], setup.armies, strict=True)
        ],
        "not_applied": sorted(found.not_applied),
    }
