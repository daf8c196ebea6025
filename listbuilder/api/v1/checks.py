"""Validation and odds, in the shapes of the commands. Nothing is stored, and no token is needed."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema

from listbuilder.api.v1 import inputs
from listbuilder.odds.document import odds_document
from listbuilder.rosters.builder.actions import HIGHEST_LIMIT
from listbuilder.rosters.exchange.readings import verdict_of
from rules_engine import limits
from rules_engine.combat.solver import solve
from rules_engine.formats.attack import read_attack
from rules_engine.formats.rosters import read_roster

router = Router(tags=["Validation and odds"])

SENT_ROSTER = "The roster"
_ATTACK = {
    "ruleset": "eleventh",
    "attackers": [{"count": 10, "BS": "3+", "weapon": {"A": 2, "S": 4, "AP": -1, "D": "D3"}}],
    "target": [{"count": 5, "T": 4, "W": 2, "Sv": "3+", "rules": ["Feel No Pain 5+"]}],
}
_ATTACK_BODY = inputs.describe_body(
    "The attack as `rollcall odds` reads it, in JSON or YAML.",
    {"application/json": {"schema": {"type": "object"}, "example": _ATTACK}},
)


class Unit(Schema):
    name: str
    points: int | float


class Problem(Schema):
    severity: Literal["error", "warning", "info"]
    where: str
    message: str


class Verdict(Schema):
    name: str
    legal: bool
    costs: dict[str, int | float] = Field(description="By each cost type's name.")
    units: list[Unit] = Field(description="The top-level selections of every force, in order.")
    problems: list[Problem]
    points: int | float
    limit: int | float | None
    game: str
    factions: list[str]
    notes: list[str] = Field(description="What was assumed or passed over in reading it.")


class Odds(Schema):
    slain: list[float] = Field(description="The chance that exactly 0, 1, 2… models die.")
    mean_slain: float
    mean_lost: float = Field(description="Wounds lost, without wasted damage.")
    not_applied: list[str] = Field(description="Rules that played no part, since they are unknown.")
    at_least: list[float]
    chances: dict[str, float] = Field(description="Of other outcomes, such as a vehicle's damage.")
    means: dict[str, float]
    applied: list[str]
    notes: list[str]
    exact: bool = Field(description="False if the attack was so large that it was sampled.")
    trials: int
    error: float = Field(description="The most by which a sampled chance is off, 19 times in 20.")


@router.post(
    "/validate", response=Verdict, summary="Check a roster", openapi_extra=inputs.ROSTER_BODY
)
def validate(
    request: HttpRequest,
    points: Annotated[float, Field(ge=0, le=HIGHEST_LIMIT)] | None = None,
    revision: str = "",
) -> dict[str, Any]:
    """The limit is `points`, else the roster's own. An illegal roster is still a 200."""
    content = inputs.body(request, "roster", limits.ROSTER_BYTES)
    reading = read_roster(SENT_ROSTER, content, inputs.games_for(request, revision))
    return verdict_of(reading, points)


@router.post("/odds", response=Odds, summary="Work out an attack", openapi_extra=_ATTACK_BODY)
def odds(request: HttpRequest) -> dict[str, Any]:
    attack = read_attack("The attack", inputs.body(request, "attack", limits.TEXT_BYTES))
    return odds_document(solve(attack.plan()))
