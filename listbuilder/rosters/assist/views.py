"""Suggestions for the builder's dialog. They are worked out only when asked for."""

from random import Random
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.assist.proposals import propose
from listbuilder.rosters.builder import wording
from listbuilder.rosters.builder.mending import problem_key
from listbuilder.work.costly import SUGGESTIONS, costly
from rules_engine.assist import repair as mending
from rules_engine.assist.fill import fill as filling
from rules_engine.rulesets import Report


@costly(SUGGESTIONS)
@require_safe
@never_cache
def repair(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    """For the one `problem` that is named, or else for the whole list."""
    report = services.report_for(owned_roster(request, roster_id))
    asked = request.GET.get("problem")
    problem = next((p for p in report.problems if problem_key(p) == asked), None)
    if report.legal or (asked and problem is None):
        return _answer(request, report, [], "", nothing="That is mended already.")
    found = (
        mending.mend(report, problem, Random(0)) if problem else mending.plans(report, Random(0))
    )
    return _answer(
        request,
        report,
        found,
        "Mend a problem" if problem else "Make it legal",
        about=wording.plain(problem.message) if problem else "",
        order="Least loss first.",
        nothing="No edit was found that mends this and breaks nothing else. "
        "Follow the problem's link to mend it by hand, or unlock a unit.",
    )


@costly(SUGGESTIONS)
@require_safe
@never_cache
def fill(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    report = services.report_for(owned_roster(request, roster_id))
    asked = request.GET.get("seed", "")
    seed = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
    return _answer(
        request,
        report,
        filling(report, Random(seed)),
        "Spend the points left",
        order="Those that leave least unspent come first.",
        again=f"{request.path}?seed={seed + 1}",
        nothing="Nothing more fits in the points and slots that are left."
        if report.evaluation.points_limit is not None
        else "Set a points limit first.",
    )


def _answer(
    request: HttpRequest, report: Report, found: list[mending.Suggestion], label: str, **words: Any
) -> HttpResponse:
    proposals = [propose(report, suggestion, label) for suggestion in found]
    return render(request, "rosters/assist/_suggestions.html", {"proposals": proposals, **words})
