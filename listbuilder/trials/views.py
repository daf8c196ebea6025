"""A roster's tests, and one test's progress and findings."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.battles import armies
from listbuilder.battles.position import rules_of
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.models import Roster
from listbuilder.trials import playing, results, services
from listbuilder.trials.forms import TrialForm
from listbuilder.trials.models import Trial
from listbuilder.work.rates import Rate, spend
from listbuilder.work.refusals import duration
from rules_engine.errors import RollcallError

TESTS = Rate("tests of a list", 10, 3600)


def _owned(request: HttpRequest, trial_id: UUID) -> Trial:
    """To anyone but its roster's owner, a test does not exist."""
    theirs = Trial.objects.filter(roster__in=Roster.objects.owned_by(request.user))
    light = theirs.select_related("roster").defer("setup", "results", "roster__document")
    return get_object_or_404(light, pk=trial_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def roster(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record, bound = owned_roster(request, roster_id), request.method == "POST"
    own, form = armies.of_roster(record), None
    is_playable = bool(own.ruleset and rules_of(own.ruleset).tactics)
    if is_playable and record.points:
        offered = armies.choices(request.user) | {own.key: own}
        form = TrialForm(request.POST if bound else None, own, offered)
    if form and form.is_valid():
        spend(request, TESTS)
        try:
            return redirect(services.start(record, form.plan()))
        except RollcallError as refusal:
            form.add_error(None, str(refusal))
    context = {
        "record": record,
        "form": form,
        "is_playable": is_playable,
        "trials": record.trials.defer("setup", "results"),
        "running": services.running_for(record.owner_id).first(),
        "limit": duration(playing.limit_seconds()),
    }
    return render(request, "trials/roster.html", context, status=422 if bound else 200)


def _findings(record: Trial) -> dict[str, Any]:
    found, setup = results.summary(record.results), record.setup
    missions = rules_of(setup["ruleset"]).missions
    left = (record.games - record.played) * record.seconds / max(record.played, 1)
    return {
        "summary": found,
        "units": sorted(found.units, key=lambda unit: -(unit.ratio or 0)),
        "top_ratio": max([1.0, *(unit.ratio or 0 for unit in found.units)]),
        "mission": next((each for each in missions if each.key == setup["mission"]), None),
        "their_points": setup["armies"][1]["points"],
        "own_points": setup["armies"][0]["points"],
        "time_left": duration(min(left, playing.limit_seconds() - record.seconds)),
        "limit": duration(playing.limit_seconds()),
    }


@never_cache
@require_safe
def trial(request: HttpRequest, trial_id: UUID) -> HttpResponse:
    """An open page asks with the number of games that it has `seen`."""
    found, seen = _owned(request, trial_id), request.GET.get("seen")
    if found.is_running and seen == str(found.played):
        return HttpResponse(status=204)
    context = {"trial": found, "record": found.roster, **_findings(found)}
    return render(request, "trials/trial.html" + "#findings" * (seen is not None), context)


@require_POST
def stop(request: HttpRequest, trial_id: UUID) -> HttpResponse:
    found = _owned(request, trial_id)
    services.stop(found)
    return redirect(found)


@require_POST
def resume(request: HttpRequest, trial_id: UUID) -> HttpResponse:
    found = _owned(request, trial_id)
    spend(request, TESTS)
    try:
        services.resume(found)
    except RollcallError as refusal:
        messages.error(request, str(refusal))
    return redirect(found)


@require_POST
def delete(request: HttpRequest, trial_id: UUID) -> HttpResponse:
    found = _owned(request, trial_id)
    found.delete()
    messages.success(request, "The test is deleted.")
    return redirect("trials:roster", found.roster_id)
