"""The import page: hand in a roster, see how it was read, settle what was not, and save it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from listbuilder.accounts.guests import ensure_owner
from listbuilder.codices import library
from listbuilder.codices.models import Revision
from listbuilder.rosters import services
from listbuilder.rosters.exchange.forms import ImportForm
from listbuilder.rosters.exchange.readings import roster_to_save
from listbuilder.work.costly import IMPORT, costly
from rules_engine.errors import MissingData, RollcallError
from rules_engine.formats.rosters import read_roster
from rules_engine.formats.text.reading import LEAVE_OUT, Reading, Unmatched
from rules_engine.roster.compare import Change
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import check

MOST_QUESTIONS = 100
MOST_LISTED = 400
"""The preview of a huge roster shows this many units, problems and notes, and counts the rest."""


@dataclass(frozen=True)
class Question:
    line: Unmatched
    answer: str


@dataclass(frozen=True)
class Row:
    node: Node
    contents: str
    price: Change | None
    """From the stated price to the true one, where they differ."""


@costly(IMPORT, ["POST"])
@require_http_methods(["GET", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "rosters/exchange/import.html")
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _refuse(request, " ".join(str(e) for errors in form.errors.values() for e in errors))
    games = library.stored_game_data(request.user)
    games = [data for data in games if data.digest == form.cleaned_data["revision"]] or games
    try:
        reading = read_roster(form.handed.name, form.handed.content, games, form.choices)
        digest = next(data.digest for data in games if data is reading.data)
        if "save" in request.POST:
            return _save(request, reading, digest, form.cleaned_data["name"])
        context = _preview(form, reading) | {
            "digest": digest,
            "revisions": Revision.objects.visible_to(request.user).select_related("system"),
        }
    except RollcallError as fault:
        return _refuse(request, str(fault), needs_data=isinstance(fault, MissingData))
    return render(request, "rosters/exchange/preview.html", context)


def _refuse(request: HttpRequest, reason: str, *, needs_data: bool = False) -> HttpResponse:
    context = {"refusal": reason, "needs_data": needs_data, "text": request.POST.get("text", "")}
    return render(request, "rosters/exchange/import.html", context, status=422)


def _save(request: HttpRequest, reading: Reading, digest: str, name: str) -> HttpResponse:
    record = services.create(ensure_owner(request), roster_to_save(reading, name), digest)
    aside = " What matched nothing is listed in its notes." if reading.unmatched else ""
    messages.success(request, f"Imported {record.name}.{aside}")
    return redirect(record)


def _preview(form: ImportForm, reading: Reading) -> dict[str, Any]:
    report = check(reading.roster, reading.data)
    evaluation = report.evaluation
    rows = [_row(top, reading) for top in evaluation.selections[:MOST_LISTED]]
    total = reading.stated_total
    return {
        "reading": reading,
        "evaluation": evaluation,
        "name": form.cleaned_data["name"] or reading.roster.name,
        "factions": dict.fromkeys(force.catalogue_name for force in reading.roster.all_forces()),
        "rows": rows,
        "more_rows": len(evaluation.selections) - len(rows),
        "repriced": sum(row.price is not None for row in rows),
        "total": Change("Total", total, evaluation.points) if total else None,
        "problems": report.problems[:MOST_LISTED],
        "notes": reading.notes[:MOST_LISTED],
        "legal": report.legal and not reading.unmatched,
        "questions": _questions(form, reading),
        "leave_out": LEAVE_OUT,
        "handed": form.handed,
    }


def _row(top: Node, reading: Reading) -> Row:
    stated = reading.stated_points.get(top.id)
    price = None if stated is None or stated == top.points else Change(top.name, stated, top.points)
    return Row(top, _contents(top.children), price)


def _contents(nodes: Sequence[Node]) -> str:
    return ", ".join(
        (f"{node.number}× " if node.number > 1 else "")
        + node.name
        + (f" ({_contents(node.children)})" if node.children else "")
        for node in nodes
    )


def _questions(form: ImportForm, reading: Reading) -> list[Question]:
    """Those that are answered stay on the page, so that an answer can be changed."""
    choices, asked = form.choices, list(reading.unmatched)
    if choices and reading.is_text:
        handed = form.handed
        units = read_roster(handed.name, handed.content, [reading.data]).unmatched
        first = {
            line.key: choices[line.key] for line in units if not line.where and line.key in choices
        }
        inner = read_roster(handed.name, handed.content, [reading.data], first) if first else None
        asked += [*units, *(inner.unmatched if inner else ())]
    lines = sorted({line.key: line for line in asked}.values(), key=lambda line: line.line)
    return [Question(line, choices.get(line.key, "")) for line in lines[:MOST_QUESTIONS]]
