"""The record of a battle, finished or not: its report, PDF, replay and whole log."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from listbuilder.battles.access import Visit, battle_view, whole_number
from listbuilder.battles.models import standing_steps
from listbuilder.battles.position import Position
from listbuilder.battles.screen import play, story, table
from listbuilder.battles.screen.summary import summary
from listbuilder.printing import pdf as printing
from listbuilder.printing.layouts import PAPERS
from listbuilder.work.costly import PDF, costly

STEPS_ON_A_PAGE = 100


@require_safe
@battle_view()
def report(visit: Visit) -> HttpResponse:
    return visit.page("report", **summary(visit.battle))


@costly(PDF)
@require_safe
@battle_view()
def pdf(visit: Visit) -> HttpResponse:
    battle, paper = visit.battle, visit.request.GET.get("paper", "")
    options = printing.Options(paper=paper) if paper in PAPERS else printing.Options()
    html = render_to_string("battles/paper.html", {"battle": battle, **summary(battle)})
    try:
        content = printing.render_html(html, (*options.stylesheets, "battles/paper.css"))
    except printing.PdfUnavailable as fault:
        messages.error(visit.request, str(fault))
        return redirect("battles:report", visit.key)
    disposition = content_disposition_header(True, printing.file_name(str(battle)))
    return HttpResponse(content, "application/pdf", headers={"Content-Disposition": disposition})


@require_safe
@battle_view()
def replay(visit: Visit) -> HttpResponse:
    """`at` counts the steps that stand, from 1."""
    battle, query = visit.battle, visit.request.GET
    steps = list(standing_steps(battle).values_list("number", "moment"))
    at = min(max(whole_number(query.get("at"), 1), 1), len(steps))
    step = battle.steps.get(number=steps[at - 1][0])
    starts = [
        (index + 1, moment)
        for index, (_, moment) in enumerate(steps)
        if not index or moment != steps[index - 1][1]
    ]
    position = Position.after(battle, step)
    context = play.scoreboard(position, notes=False)
    if not position.game.table.by_hand:
        context["scene"] = table.picture(position, context["forces"], [step])
    return visit.page(
        "replay_map" if "scene" in context else "replay",
        at=at,
        last=len(steps),
        playing="playing" in query and at < len(steps),
        passage=story.passage(battle, step),
        starts=starts,
        current=max(start for start, _ in starts if start <= at),
        **context,
    )


@require_safe
@battle_view()
def log(visit: Visit) -> HttpResponse:
    end = visit.battle.last_step + 1
    before = min(whole_number(visit.request.GET.get("before"), end), end)
    earlier = before - STEPS_ON_A_PAGE
    passages = story.passages(visit.battle, before, STEPS_ON_A_PAGE)
    return visit.page("log", log=passages, earlier=earlier if earlier > 1 else None)
