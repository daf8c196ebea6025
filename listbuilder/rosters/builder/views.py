"""The builder's page, its parts, and the one address that every edit is posted to."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from listbuilder.codices import library
from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster, seen_version
from listbuilder.rosters.builder import memory
from listbuilder.rosters.builder.actions import carry_out
from listbuilder.rosters.builder.focus import Focus, opened
from listbuilder.rosters.builder.picker import picker
from listbuilder.rosters.builder.screen import screen, target_force
from listbuilder.rosters.models import Roster
from rules_engine.errors import RollcallError
from rules_engine.rulesets import Report

PANES = ("add", "army", "unit")


@require_safe
@never_cache
def page(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record, focus = owned_roster(request, roster_id), Focus.read(request.GET)
    pane = request.GET.get("pane", "")
    report = memory.borrow_report(record)
    context = screen(record, report, focus) | {
        "pane": pane if pane in PANES else "unit" if focus.open else "army",
        "has_newer_data": bool(
            library.newer_revision(record.revision, record.catalogue_id, request.user)
        ),
    }
    response = render(request, "rosters/builder/page.html", context)
    memory.keep_report(record, report)
    return response


@require_POST
def parts(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    """Make the edit that `action` names, if any, and answer with the screen as it now stands."""
    record, focus = owned_roster(request, roster_id), Focus.read(request.POST)
    try:
        report, done, made = _act(record, seen_version(request), request.POST)
    except RollcallError as refusal:
        status = 409 if isinstance(refusal, services.StaleRoster) else 422
        report = services.report_for(record)
        context = screen(record, report, focus) | {"message": refusal}
    else:
        status = 200
        context = screen(record, report, _after(report, focus, made))
        context |= {"message": done, "made": made}
    markup = render_to_string("rosters/builder/_parts.html", context)
    memory.keep_report(record, report)
    return HttpResponse(markup, status=status)


@require_safe
@never_cache
def unit_list(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    report = memory.borrow_report(record)
    context = picker(report, target_force(report, Focus.read(request.GET)))
    memory.keep_report(record, report)
    return HttpResponse(render_to_string("rosters/builder/_picker.html", context))


def _act(record: Roster, version: int, form: QueryDict) -> tuple[Report, str, str]:
    """The new report, what was done, and the id of what was made."""
    action = form.get("action")
    if not action:
        return memory.borrow_report(record), "", ""
    if action in ("undo", "redo"):
        undone, redone = services.undo_and_redo_labels(record)
        if action == "undo":
            return services.undo(record, version), f"Undone: {undone}", ""
        return services.redo(record, version), f"Redone: {redone}", ""
    if version != record.version:
        raise services.StaleRoster
    before = memory.borrow_report(record)
    outcome = carry_out(before, form)
    memory.discard(before)
    report = services.apply_edit(record, version, lambda *_: outcome.roster, label=outcome.label)
    return report, outcome.label, outcome.made


def _after(report: Report, focus: Focus, made: str) -> Focus:
    """What an edit made is opened, and a new force is the one that units now go to."""
    node = report.evaluation.find(made)
    if node is None:
        return focus
    if node is not opened(report, made):
        return replace(focus, open=made)
    return Focus(open=made, force=node.force.id)
