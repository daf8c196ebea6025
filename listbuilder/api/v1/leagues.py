"""Clubs, their events and standings: a public club's for anyone, a private one's for members."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate
from pydantic import AwareDatetime

from listbuilder.api.v1.inputs import Paging
from listbuilder.leagues import loading, models
from rules_engine.league.standings import standings

router = Router(tags=["Leagues"])


class Club(Schema):
    slug: str
    name: str
    is_public: bool


class Event(Schema):
    id: int
    name: str
    club: str = Field(validation_alias="club.slug")
    format: str = Field(examples=list(models.Event.Format.values))
    finished_at: AwareDatetime | None


class Standing(Schema):
    player: str
    points: int | float
    rank: int = Field(description="Shared by players whom nothing separates.")
    wins: int
    draws: int
    losses: int
    byes: int
    faction: str = Field(description="As declared, or that of a list once it is revealed.")
    tie_breakers: dict[str, float | None] = Field(description="In the order in which they apply.")
    reason: str = Field(description="Why this player stands above the next.")


class Standings(Schema):
    event: Event
    standings: list[Standing]


@router.get("/clubs", response=list[Club], summary="List your clubs and the public ones")
@paginate(Paging)
def list_clubs(request: HttpRequest) -> QuerySet[models.Club]:
    return _clubs(request)


@router.get("/clubs/{slug}/events", response=list[Event], summary="List a club's events")
@paginate(Paging)
def list_events(request: HttpRequest, slug: str) -> QuerySet[models.Event]:
    return get_object_or_404(_clubs(request), slug=slug).events.all()


@router.get("/events/{id}/standings", response=Standings, summary="Read an event's standings")
def read_standings(request: HttpRequest, id: int) -> dict[str, Any]:
    """Only published rounds and confirmed results count."""
    event = get_object_or_404(models.Event, club__in=_clubs(request), pk=id)
    scoring = loading.scoring_of(event)
    copied = ("points", "rank", "wins", "draws", "losses", "byes", "reason")
    rows = [
        {key: getattr(row, key) for key in copied}
        | {"player": row.player.name, "faction": row.player.faction}
        | {"tie_breakers": dict(zip(scoring.tie_breakers, row.tie_breakers, strict=True))}
        for row in standings(loading.league_of(event), scoring)
    ]
    return {"event": event, "standings": rows}


def _clubs(request: HttpRequest) -> QuerySet[models.Club]:
    seen = Q(is_public=True)
    if request.user.pk:
        own = models.Player.objects.filter(user=request.user.pk, role__gte=models.Role.MEMBER)
        seen |= Q(pk__in=own.values("club"))
    return models.Club.objects.filter(seen)
