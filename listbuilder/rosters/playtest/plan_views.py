"""A roster's stratagem plan and playtest settings."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster, seen_version
from listbuilder.rosters.models import Roster
from listbuilder.rosters.playtest import shop
from listbuilder.rosters.playtest.forms import BudgetForm, RosterSettingsForm
from rules_engine.errors import RefusedEdit
from rules_engine.rulesets import Report
from rules_engine.rulesets.playtest6 import Playtest6
from rules_engine.rulesets.playtest6.army.plan import terms_for
from rules_engine.rulesets.playtest6.setup import Setup, plan_for, setup_of, with_setup
from rules_engine.rulesets.playtest6.stratagems import buying
from rules_engine.rulesets.playtest6.stratagems.basket import Basket
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS

MOST_BUDGETS = 20


@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    report = services.report_for(record)
    if not isinstance(report.ruleset, Playtest6):
        raise Http404("Only rosters for the Sixth Edition playtest have a stratagem plan.")
    if request.method != "POST":
        return _page(request, record, report)
    try:
        if seen_version(request) != record.version:
            raise services.StaleRoster
        if request.POST.get("do") == "settings":
            return _save_settings(request, record, report)
        return _edit_plan(request, record, report)
    except RefusedEdit as refusal:
        return _page(request, record, report, 422, refusal=str(refusal))
    except services.StaleRoster as stale:
        messages.error(request, str(stale))
        if "HX-Request" in request.headers:  # the settings beside the plan may be out of date too
            return HttpResponse(status=409, headers={"HX-Refresh": "true"})
        return _page(request, record, services.report_for(record), 409)


def _save_settings(request: HttpRequest, record: Roster, report: Report) -> HttpResponse:
    form = _settings_form(report, request.POST)
    if not form.is_valid():
        return _page(request, record, report, 422, form=form)
    _save(record, form.applied(), "Change the game settings")
    messages.success(request, "Settings saved.")
    return _back(request, _budget(request, form.setup))


def _edit_plan(request: HttpRequest, record: Roster, report: Report) -> HttpResponse:
    setup = setup_of(report.roster)
    baskets, budget = dict(setup.plan), _budget(request, setup)
    if request.POST.get("do") == "add-budget":
        budget = _new_budget(request.POST, baskets)
    elif budget is None or str(budget) != request.GET.get("budget"):
        raise RefusedEdit("The plan has no such budget. Add it first.")
    elif request.POST.get("do") == "remove-budget":
        del baskets[budget]
        budget = None
    else:
        terms = terms_for(report, setup, budget)
        baskets[budget] = shop.edited(baskets[budget], terms, request.POST)
    _save(record, replace(setup, plan=baskets), "Plan stratagems")
    return _back(request, budget)


def _new_budget(posted: QueryDict, baskets: dict[int, Basket]) -> int:
    """Adds one that starts from the plan for the next smaller budget."""
    form = BudgetForm(posted)
    if not form.is_valid():
        raise RefusedEdit(form.errors["points"][0])
    budget: int = form.cleaned_data["points"]
    if budget not in baskets and len(baskets) >= MOST_BUDGETS:
        raise RefusedEdit(f"A plan holds at most {MOST_BUDGETS} budgets. Remove one first.")
    nearest = plan_for(baskets, budget)
    baskets[budget] = Basket() if nearest is None else baskets[nearest]
    return budget


def _save(record: Roster, setup: Setup, label: str) -> None:
    services.apply_edit(
        record, record.version, lambda roster, _: with_setup(roster, setup), label=label
    )


def _budget(request: HttpRequest, setup: Setup) -> int | None:
    """The budget that the address names, else the smallest."""
    asked = (budget for budget in setup.plan if str(budget) == request.GET.get("budget"))
    return next(asked, min(setup.plan, default=None))


def _back(request: HttpRequest, budget: int | None) -> HttpResponse:
    return redirect(request.path if budget is None else f"{request.path}?budget={budget}")


def _settings_form(report: Report, posted: QueryDict | None = None) -> RosterSettingsForm:
    return RosterSettingsForm(posted, setup_of(report.roster), report.evaluation.root.forces)


def _page(
    request: HttpRequest, record: Roster, report: Report, status: int = 200, **extra: Any
) -> HttpResponse:
    setup = setup_of(report.roster)
    budget = _budget(request, setup)
    terms = terms_for(report, setup, budget or 0)
    context = {
        "record": record,
        "budget": budget,
        "budgets": [
            (points, bool(buying.faults(basket, replace(terms, budget=points))))
            for points, basket in setup.plan.items()
        ],
        "most_points": buying.MOST_POINTS,
        "shop": None if budget is None else shop.Shop(setup.plan[budget], terms),
        "stratagems": STRATAGEMS.values(),
        "form": _settings_form(report),
        "sections": [each for each in report.sections if each.title in ("Team", "Kill points")],
    }
    return render(request, "rosters/playtest/plan.html", context | extra, status=status)
