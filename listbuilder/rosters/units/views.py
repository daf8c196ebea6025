"""The page where a player corrects the units of one top-level selection."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster, seen_version
from listbuilder.rosters.models import Roster
from listbuilder.rosters.units.forms import UnitForm
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import Unit, amending
from rules_engine.roster.units.traits import COMMON_TYPES
from rules_engine.rulesets import Report


@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, roster_id: UUID, selection_id: str) -> HttpResponse:
    record = owned_roster(request, roster_id)
    try:
        if request.method == "POST" and seen_version(request) != record.version:
            raise services.StaleRoster
        report = services.report_for(record)
        top = _top(report, selection_id)
        if top is None:
            raise Http404
        if request.method == "POST":
            return _save(request, record, report, top)
        return _page(request, record, report, top)
    except services.StaleRoster as stale:
        messages.error(request, str(stale))
        report = services.report_for(record)
        top = _top(report, selection_id)
        if top is None:
            return redirect("rosters:builder", record.pk)
        return _page(request, record, report, top, status=409)


def _top(report: Report, selection_id: str) -> Node | None:
    return next((top for top in report.evaluation.selections if top.id == selection_id), None)


def _save(request: HttpRequest, record: Roster, report: Report, top: Node) -> HttpResponse:
    action, anchor = request.POST.get("action"), ""
    roster, data = record.roster, report.evaluation.data
    if action == "reset":
        roster, done = amending.reset(roster, data, top), "Corrections removed."
    elif action == "split":
        apart = request.POST.getlist("apart")
        roster, done = amending.set_apart(roster, data, top, apart), "Units saved."
    else:
        unit = next((u for u in report.units_in(top) if u.id == request.POST.get("unit")), None)
        if unit is None:
            raise Http404
        form = UnitForm(unit, request.POST)
        if not form.is_valid():
            messages.error(request, f"{unit.title} was not saved. See the marked fields.")
            return _page(request, record, report, top, form, status=422)
        roster, done = amending.amend(roster, data, unit, form.makeup()), f"{unit.title} saved."
        anchor = f"#unit-{unit.id}"
    label = f"Correct {top.title}"
    services.apply_edit(record, seen_version(request), lambda *_: roster, label=label)
    messages.success(request, done)
    return redirect(request.path + anchor)


def _page(
    request: HttpRequest,
    record: Roster,
    report: Report,
    top: Node,
    refused: UnitForm | None = None,
    status: int = 200,
) -> HttpResponse:
    units: dict[str, Unit] = {}
    for unit in report.units_in(top):  # a stack of identical units shares one correction
        units.setdefault(unit.node.id, unit)
    forms = [refused if refused and refused.unit is u else UnitForm(u) for u in units.values()]
    context = {
        "record": record,
        "top": top,
        "sheets": [(form, report.unit_facts(form.unit)) for form in forms],
        "splits": amending.splits(top),
        "corrected": amending.is_corrected(top),
        "types": COMMON_TYPES,
    }
    return render(request, "rosters/units/correct.html", context, status=status)
