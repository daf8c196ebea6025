"""Game data. It is public, but a club's own is for its members."""

from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate
from pydantic import AwareDatetime

from listbuilder.api.v1.inputs import Number, Paging
from listbuilder.codices import models, sheets

router = Router(tags=["Game data"])


class System(Schema):
    id: int
    name: str
    private: bool = Field(description="Whether it is a club's own.")

    @staticmethod
    def resolve_private(system: models.GameSystem) -> bool:
        return bool(system.private_key)


class Revision(Schema):
    id: str = Field(validation_alias="digest", description="The hash of its content.")
    system_id: int
    is_starter: bool
    imported_at: AwareDatetime


class Faction(Schema):
    id: int
    name: str
    system_id: int = Field(validation_alias="revision.system_id")
    revision_id: str
    catalogue_id: str
    is_current: bool = Field(description="Whether new rosters start on this revision of it.")


class Slot(Schema):
    name: str
    minimum: float
    maximum: float | None


class Chart(Schema):
    name: str
    within: str = Field(description="The chart that it is a part of, if any.")
    slots: list[Slot]


class FactionDetail(Faction):
    charts: list[Chart]


class Entry(Schema):
    id: int
    faction_id: int
    name: str
    role: str
    keywords: str
    is_hidden: bool = Field(description="Not on offer in a new, empty force.")
    points: int | float = Field(description="As it comes.")

    @staticmethod
    def resolve_points(entry: models.CodexEntry) -> float:
        faction = entry.faction
        return sheets.prices(faction.revision_id, faction.catalogue_id).get(entry.key, 0)


class Profile(Schema):
    name: str
    type: str
    characteristics: dict[str, str]


class Rule(Schema):
    name: str
    description: str


class Option(Schema):
    name: str
    is_group: bool
    points: int | float
    amount: int = Field(description="How many it comes with.")
    minimum: int
    maximum: int | None
    options: list["Option"]


class Sheet(Schema):
    costs: dict[str, int | float]
    options: list[Option]
    profiles: list[Profile]
    rules: list[Rule]


class EntryDetail(Entry):
    sheet: Sheet | None = Field(description="Null if no kind of force can hold the entry.")

    @staticmethod
    def resolve_sheet(entry: models.CodexEntry) -> dict[str, Any] | None:
        sheet = sheets.sheet(entry)
        if sheet is None:
            return None
        profiles = [
            {
                "name": profile.name,
                "type": table.kind,
                "characteristics": {each.name: each.value for each in profile.characteristics},
            }
            for table in sheet.tables
            for profile in table.profiles
        ]
        return {
            "costs": {name.strip(): cost for name, cost in sheet.costs},
            "options": _options(sheet.options),
            "profiles": profiles,
            "rules": sheet.rules,
        }


def _options(lines: list[sheets.OptionLine]) -> list[dict[str, Any]]:
    copied = ("name", "points", "amount", "minimum", "maximum")
    return [
        {key: getattr(line.offer, key) for key in copied}
        | {"is_group": line.offer.option.is_group, "options": _options(line.inside)}
        for line in lines
    ]


@router.get("/systems", response=list[System], summary="List the games")
@paginate(Paging)
def list_systems(request: HttpRequest) -> QuerySet[models.GameSystem]:
    return models.GameSystem.objects.visible_to(request.user).order_by("name", "pk")


@router.get("/revisions", response=list[Revision], summary="List revisions, newest first")
@paginate(Paging)
def list_revisions(request: HttpRequest, system: Number | None = None) -> QuerySet[models.Revision]:
    found = models.Revision.objects.visible_to(request.user).order_by("-imported_at", "pk")
    return found if system is None else found.filter(system=system)


@router.get("/factions", response=list[Faction], summary="List factions")
@paginate(Paging)
def list_factions(
    request: HttpRequest, system: Number | None = None, revision: str = ""
) -> QuerySet[models.Faction]:
    """Those that a new roster can start from, or with `revision` all of that revision."""
    found = _factions(request).order_by("name", "pk")
    found = found.filter(revision=revision) if revision else found.filter(is_current=True)
    return found if system is None else found.filter(revision__system=system)


@router.get("/factions/{id}", response=FactionDetail, summary="Read a faction and its charts")
def read_faction(request: HttpRequest, id: int) -> models.Faction:
    return get_object_or_404(_factions(request).prefetch_related("charts__slots"), pk=id)


@router.get("/factions/{id}/entries", response=list[Entry], summary="List a faction's entries")
@paginate(Paging)
def list_entries(
    request: HttpRequest, id: int, name: Annotated[str, Field(max_length=100)] = ""
) -> QuerySet[models.CodexEntry]:
    """With `name`, those whose name holds it."""
    return get_object_or_404(_factions(request), pk=id).entries.filter(name__icontains=name)


@router.get("/entries/{id}", response=EntryDetail, summary="Read an entry's profiles and options")
def read_entry(request: HttpRequest, id: int) -> models.CodexEntry:
    return get_object_or_404(models.CodexEntry, faction__in=_factions(request), pk=id)


def _factions(request: HttpRequest) -> QuerySet[models.Faction]:
    return models.Faction.objects.visible_to(request.user).select_related("revision")
