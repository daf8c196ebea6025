"""The caller's own rosters. To anybody else they do not exist."""

from dataclasses import replace
from typing import Annotated, Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate
from pydantic import AwareDatetime

from listbuilder.accounts.access import current_member
from listbuilder.api.gate import PersonalToken
from listbuilder.api.v1 import inputs
from listbuilder.api.v1.checks import SENT_ROSTER, Verdict
from listbuilder.codices import library
from listbuilder.rosters import models, services
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.exchange.exporting import as_file
from listbuilder.rosters.exchange.readings import roster_to_save, verdict_of
from rules_engine import limits
from rules_engine.errors import UnreadableInput
from rules_engine.formats.rosters import FORMATS, read_roster
from rules_engine.formats.text.reading import Reading
from rules_engine.roster import model as engine

router = Router(tags=["Rosters"], auth=PersonalToken())

Name = Annotated[str, Field(max_length=models.NAME_LENGTH)]
Part = TypeVar("Part", engine.Force, engine.Selection)

_FILE = {"schema": {"type": "string", "format": "binary"}}
_FILES: dict[str, Any] = {each.media_type: _FILE for each in FORMATS.values()}
_FILES["application/json"] = {"schema": {"type": "object"}}
_EXPORT = {"responses": {200: {"content": _FILES}}}


class Stored(Schema):
    id: UUID
    version: int = Field(description="Goes up with every change. A change names the one it saw.")
    revision_id: str
    created_at: AwareDatetime
    updated_at: AwareDatetime


class RosterSummary(Stored):
    name: str
    faction: str
    points: float
    limit: float | None = Field(validation_alias="points_limit")
    legal: bool


class Selection(Schema):
    id: str
    name: str
    custom_name: str = Field(validation_alias="source.custom_name")
    number: int = Field(description="In all, not for each copy of its parent.")
    points: int | float = Field(description="With all that it holds.")
    selections: list["Selection"] = Field(validation_alias="children")


class Force(Schema):
    id: str
    name: str
    faction: str = Field(validation_alias="source.catalogue_name")
    selections: list[Selection] = Field(validation_alias="children")
    forces: list["Force"]


class Roster(Verdict, Stored):
    forces: list[Force]


class Renaming(Schema):
    name: Name
    version: int


@router.get("/rosters", response=list[RosterSummary], summary="List your rosters, newest first")
@paginate(inputs.Paging)
def list_rosters(request: HttpRequest) -> QuerySet[models.Roster]:
    found = models.Roster.objects.owned_by(request.user)
    return found.defer("document").order_by("-created_at", "pk")


@router.post(
    "/rosters", response={201: Roster}, summary="Add a roster", openapi_extra=inputs.ROSTER_BODY
)
def create_roster(request: HttpRequest, name: Name = "", revision: str = "") -> Status[Any]:
    """It is pinned to `revision`, or else to the game data that it fits best."""
    content = inputs.body(request, "roster", limits.ROSTER_BYTES)
    games = inputs.games_for(request, revision)
    reading = read_roster(SENT_ROSTER, content, games)
    digest = next(data.digest for data in games if data is reading.data)
    record = services.create(current_member(request), roster_to_save(reading, name), digest)
    return Status(201, _detail(record, reading))


@router.get("/rosters/{id}", response=Roster, summary="Read a roster, checked afresh")
def read_own_roster(request: HttpRequest, id: UUID) -> dict[str, Any]:
    return _detail(owned_roster(request, id))


@router.patch("/rosters/{id}", response=Roster, summary="Rename a roster")
def rename_roster(request: HttpRequest, id: UUID, body: Renaming) -> dict[str, Any]:
    record = owned_roster(request, id)
    services.rename(record, body.version, body.name)
    return _detail(record)


@router.put(
    "/rosters/{id}", response=Roster, summary="Replace a roster", openapi_extra=inputs.ROSTER_BODY
)
def replace_roster(request: HttpRequest, id: UUID, version: int) -> dict[str, Any]:
    """It keeps its name and its game data, and what it was stays in its history."""
    record = owned_roster(request, id)
    content = inputs.body(request, "roster", limits.ROSTER_BYTES)
    reading = read_roster(SENT_ROSTER, content, [library.game_data(record.revision_id)])
    sent = roster_to_save(reading, record.name)
    label = "Replace through the API"
    services.apply_edit(record, version, lambda old, _: _carry(old, sent), label=label, keep=True)
    return _detail(record, reading)


@router.delete("/rosters/{id}", response={204: None}, summary="Delete a roster")
def delete_roster(request: HttpRequest, id: UUID) -> Status[None]:
    """It can be restored from the rosters page for 30 days."""
    services.delete(owned_roster(request, id))
    return Status(204, None)


@router.get("/rosters/{id}/export", summary="Export a roster", openapi_extra=_EXPORT)
def export_roster(
    request: HttpRequest,
    id: UUID,
    format: Annotated[str, Field(json_schema_extra={"enum": list(FORMATS)})] = "ros",
) -> HttpResponse:
    record = owned_roster(request, id)
    if format not in FORMATS:
        raise UnreadableInput(f"format: it should be one of {', '.join(FORMATS)}.")
    return as_file(record, format)


def _detail(record: models.Roster, sent: Reading | None = None) -> dict[str, Any]:
    """With `sent`, what could not be read of it is among the notes."""
    data = library.game_data(record.revision_id)
    notes = (*(problem.message for problem in sent.problems), *sent.notes) if sent else ()
    stored = {key: getattr(record, key) for key in Stored.model_fields}
    forces = services.report_for(record).evaluation.root.forces
    return verdict_of(Reading(record.roster, data, notes=notes)) | stored | {"forces": forces}


def _carry(old: engine.Roster, new: engine.Roster) -> engine.Roster:
    """`new` with what no file holds, such as a stratagem plan or corrections to a unit."""
    kept = {(force.id, force.entry_id): force.extras for force in old.all_forces()}
    kept |= {(each.id, each.entry_id): each.extras for each in old.all_selections()}

    def carried(part: Part) -> Part:
        inside = tuple(carried(selection) for selection in part.selections)
        extras = {**kept.get((part.id, part.entry_id), {}), **part.extras}
        return replace(part, selections=inside, extras=extras)

    def force(part: engine.Force) -> engine.Force:
        return replace(carried(part), forces=tuple(map(force, part.forces)))

    return replace(new, forces=tuple(map(force, new.forces)), extras={**old.extras, **new.extras})
