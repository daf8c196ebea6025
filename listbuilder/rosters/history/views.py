"""A roster's history, and the page that compares any two rosters or versions."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster, seen_version
from listbuilder.rosters.history import differences, keeping, states
from listbuilder.rosters.history.states import State
from listbuilder.rosters.models import KeptVersion, Roster
from rules_engine.errors import RollcallError

RECENT_EDITS = 12
MOST_CHOICES = 500


@require_safe
@never_cache
def page(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    steps = record.steps.filter(position__lte=record.step).defer("document")
    context = {
        "record": record,
        "versions": _versions(record),
        "steps": steps.reverse()[:RECENT_EDITS],
        "most_automatic": keeping.MOST_AUTOMATIC,
    }
    return render(request, "rosters/history/page.html", context)


def _versions(record: Roster) -> QuerySet[KeptVersion]:
    return record.kept_versions.defer("document")


@require_POST
def name_current(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    try:
        if seen_version(request) != record.version:
            raise services.StaleRoster
        keeping.name_current(record, request.POST.get("name", ""))
        messages.success(request, "This version is kept.")
    except RollcallError as refusal:
        messages.error(request, str(refusal))
    return redirect("rosters:history", record.pk)


@require_POST
def change_version(request: HttpRequest, roster_id: UUID, version_id: int) -> HttpResponse:
    """Rename a kept version, or delete it."""
    record = owned_roster(request, roster_id)
    version = get_object_or_404(_versions(record), pk=version_id)
    try:
        if "delete" in request.POST:
            version.delete()
        else:
            keeping.rename(version, request.POST.get("name", ""))
    except RollcallError as refusal:
        messages.error(request, str(refusal))
    return redirect("rosters:history", record.pk)


@require_POST
def restore(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    state = states.find(request.user, request.POST.get("state", ""))
    if state.record != record:
        raise Http404
    try:
        states.restore(record, seen_version(request), state)
    except RollcallError as refusal:
        messages.error(request, str(refusal))
        return redirect("rosters:history", record.pk)
    messages.success(request, "That version is back. Undo returns to the one you had.")
    return redirect(record)


@require_safe
@never_cache
def compare(request: HttpRequest) -> HttpResponse:
    keys = (request.GET.get(side, "") for side in "ab")
    first, second = (states.find(request.user, key) if key else None for key in keys)
    chosen = [state for state in (first, second) if state]
    context: dict[str, Any] = {
        "pickers": [("a", "Compare", first), ("b", "With", second)],
        "choices": _choices(request.user, chosen),
    }
    if first and second:
        context |= differences.between(first, second)
    return render(request, "rosters/history/compare.html", context)


def _choices(user: object, chosen: list[State]) -> list[tuple[str, dict[str, str]]]:
    """The user's rosters, the versions of those in hand, and whatever else is in hand."""
    owned = Roster.objects.owned_by(user)
    rosters = owned.values_list("pk", "name")[:MOST_CHOICES]
    groups = [("My rosters", {f"roster-{pk}": name for pk, name in rosters})]
    for record in owned.filter(pk__in=[state.record.pk for state in chosen]).only("name"):
        versions = {
            f"version-{each.pk}": f"{each}, {date_format(localtime(each.edited_at), 'j M, H:i')}"
            for each in _versions(record)
        }
        groups.append((f"Versions of {record.name}", versions))
    listed = {key for _, options in groups for key in options}
    others = {s.key: s.label or s.record.name for s in chosen if s.key not in listed}
    return [(title, options) for title, options in [*groups, ("Other", others)] if options]
