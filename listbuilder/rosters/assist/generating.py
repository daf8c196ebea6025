"""The page that generates an army: locks, a goal, progress, a preview, and accepting it."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster, seen_version
from listbuilder.rosters.assist.forms import GenerateForm
from listbuilder.rosters.assist.proposals import seal, unseal
from listbuilder.rosters.builder import wording
from listbuilder.rosters.models import Roster
from listbuilder.work.costly import GENERATION, costly
from rules_engine.assist import locks
from rules_engine.assist.generate import Army, generating
from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import RollcallError
from rules_engine.roster import model as engine
from rules_engine.roster.compare import compare
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report

PAGE = "rosters/assist/generate.html"
LINES = "application/x-ndjson"


class Row(NamedTuple):
    id: str
    title: str
    role: str
    points: float
    gear: str
    locked: bool
    reason: str = ""


@costly(GENERATION, ["POST"])
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, roster_id: UUID) -> HttpResponseBase:
    """A post is answered with a line of JSON for each step, and last the result's markup."""
    record = owned_roster(request, roster_id)
    report = services.report_for(record)
    if request.method != "POST":
        context = {"form": GenerateForm(record, report), "at_once": "now" in request.GET}
        return render(request, PAGE, _locks(record, report) | context)
    form = GenerateForm(record, report, request.POST)
    form.is_valid()
    lines = (json.dumps(line) + "\n" for line in _progress(request, record, report, form))
    # Compression would hold the lines back until the last.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(lines, content_type=LINES, headers=headers)


def _progress(
    request: HttpRequest, record: Roster, report: Report, form: GenerateForm
) -> Iterator[dict[str, Any]]:
    context: dict[str, Any] = {"refusal": " ".join(str(e[0]) for e in form.errors.values())}
    goal, owned = form.cleaned_data.get("goal"), form.cleaned_data.get("owned")
    steps = generating(report.roster, report.evaluation.data, Random(), goal=goal, owned=owned)
    try:
        for step in () if form.errors else steps:
            if isinstance(step, Army):
                context = _result(report, step)
            else:
                yield {"points": step.evaluation.points}
    except RollcallError as refusal:
        context = {"refusal": wording.plain(str(refusal))}
    yield {"html": render_to_string(f"{PAGE}#result", context | {"record": record}, request)}


def _result(before: Report, army: Army) -> dict[str, Any]:
    report = army.report
    forces = [
        (wording.plain(force.title), [_row(top, army.reasons[top.id]) for top in tops])
        for force in report.evaluation.forces
        if (tops := [top for top in _in_chart_order(report, force) if top.id in army.reasons])
    ]
    return {
        "army": army,
        "forces": forces,
        "settings": ", ".join(filter(None, map(wording.choices, report.settings))),
        "replaced": [unit for unit in compare(before, report).units if unit.kind == "removed"],
        "token": seal(before.roster, report.roster, "Generate an army"),
    }


def _in_chart_order(report: Report, force: Node) -> list[Node]:
    slotted = (top for slot in report.slots(force) for top in slot.selections)
    return list(dict.fromkeys((*slotted, *force.children)))


def _row(top: Node, reason: str = "") -> Row:
    title, role, gear = wording.plain(top.title), wording.plain(top.role), wording.choices(top)
    return Row(top.id, title, role, top.points, gear, locks.is_locked(top), wording.plain(reason))


def _units(report: Report) -> list[Node]:
    tops = (top for force in report.evaluation.forces for top in _in_chart_order(report, force))
    return [top for top in tops if top not in report.settings]


def _locks(record: Roster, report: Report) -> dict[str, Any]:
    return {"record": record, "units": [_row(top) for top in _units(report)]}


@require_POST
def lock(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    """Lock the units that are ticked, and unlock the others."""
    record, ticked = owned_roster(request, roster_id), set(request.POST.getlist("locked"))
    units = _units(services.report_for(record))

    def edit(roster: engine.Roster, data: GameData) -> engine.Roster:
        for top in units:
            if locks.is_locked(top) != (top.id in ticked):
                roster = locks.set_lock(roster, data, top.id, top.id in ticked)
        return roster

    try:
        report = services.apply_edit(record, seen_version(request), edit, label="Change the locks")
    except services.StaleRoster as refusal:
        messages.error(request, str(refusal))
        context = _locks(record, services.report_for(record))
        response = render(request, f"{PAGE}#locks", context, status=409)
        response["HX-Retarget"] = response["HX-Reselect"] = "#locks"
        return response
    return render(request, f"{PAGE}#locks", _locks(record, report))


@require_POST
def accept(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    """The token names the roster that it saw, as a version would."""
    record = owned_roster(request, roster_id)
    try:
        roster, label = unseal(request.POST.get("token", ""), record.roster)
        services.apply_edit(record, record.version, lambda *_: roster, label=label)
    except RollcallError as refusal:
        messages.error(request, str(refusal))
        return redirect("rosters:generate", record.pk)
    messages.success(request, "The army is yours to change. Undo brings back what was there.")
    return redirect(record)
