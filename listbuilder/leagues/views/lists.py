"""Handing in lists and reading them. `EventVisit.may_read` decides who sees one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import content_disposition_header

from listbuilder.codices import library
from listbuilder.leagues.access import ACTION, ANYONE, FORM, EventVisit, event_view, whole_number
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.forms.games import ReasonForm
from listbuilder.leagues.models import ArmyList, Entry, Role, Round
from listbuilder.leagues.services import lists
from listbuilder.printing.layouts import PAPERS, Options, markup
from listbuilder.printing.pdf import PdfUnavailable, file_name, render_pdf, stream_pdf
from listbuilder.rosters.models import Roster, RosterQuerySet
from listbuilder.work.costly import IMPORT, ROUND_PDF, costly
from rules_engine import limits
from rules_engine.errors import LimitExceeded, RollcallError
from rules_engine.formats.rosters import read_roster
from rules_engine.roster import model as engine

PRINTED_AT_ONCE = 8
ERRORS_TOLD = 3


@event_view(ANYONE)
def index(visit: EventVisit) -> HttpResponse:
    taking = [each for each in visit.rounds if each.takes_lists]
    asked = whole_number(visit.request.GET.get("round", ""))
    begun = [each for each in taking if each.is_published] or taking[:1]
    round_ = next((each for each in taking if each.number == asked), begun[-1] if begun else None)
    if round_ is None:
        return visit.page("lists/index", tab="lists")
    armies = {
        army.entry_id: army for army in round_.lists.filter(is_current=True).defer("document")
    }
    entries = visit.event.entries.select_related("player").order_by("player__name_key")
    rows = [
        {"entry": entry, "army": army, "is_readable": army and visit.may_read(army)}
        for entry in entries
        if (army := armies.get(entry.pk)) or entry.is_playing
    ]
    readable = [army for army in armies.values() if visit.may_read(army)]
    judged = armies.values() if visit.is_organiser else readable
    return visit.page(
        "lists/index",
        tab="lists",
        taking=taking,
        round=round_,
        rows=rows,
        missing=len(rows) - len(armies),
        illegal=sum(not army.stands for army in judged),
        may_print=readable and (visit.is_referee or (visit.me and round_.lists_are_shown)),
    )


@costly(IMPORT, ["POST"])
@event_view(Role.MEMBER, FORM)
def hand_in(visit: EventVisit, number: int, entry_id: int) -> HttpResponse:
    entry = visit.entry_of(entry_id)
    visit.require(entry)
    round_ = get_object_or_404(visit.event.rounds, number=number, takes_lists=True)
    game = visit.event.revision.system  # a club's codices and house rules are copies of a game
    rosters = Roster.objects.owned_by(visit.request.user).filter(
        revision__system__data_id=game.data_id, revision__system__edition=game.edition
    )
    fault = ""
    if visit.posted is not None:
        try:
            army = lists.hand_in(entry, round_, _offered(visit, rosters), by=visit.member)
        except RollcallError as refusal:
            fault = str(refusal)
        else:
            return _handed_in(visit, army)
    return visit.page(
        "lists/hand_in",
        tab="lists",
        round=round_,
        whose=entry,
        rosters=rosters.defer("document"),
        fault=fault,
        text=visit.request.POST.get("text", ""),
    )


def _handed_in(visit: EventVisit, army: ArmyList) -> HttpResponse:
    """An organiser who plays cannot open the list again, so they hear now what is wrong with it."""
    is_readable = visit.may_read(army)
    if army.stands:
        messages.success(visit.request, "List handed in.")
    else:
        why = [] if is_readable else lists.errors_in(lists.report_for(army))[:ERRORS_TOLD]
        told = " ".join(["Handed in, but it is not legal for this round.", *why])
        messages.warning(visit.request, told)
    if is_readable:
        return redirect("leagues:list", visit.event.pk, army.pk)
    return redirect(
        reverse("leagues:lists", args=[visit.event.pk], query={"round": army.round.number})
    )


@event_view(ANYONE)
def one(visit: EventVisit, list_id: int) -> HttpResponse:
    army = _readable(visit, list_id)
    report, options = lists.report_for(army), Options()
    versions = army.entry.lists.filter(round=army.round).select_related("round").defer("document")
    return visit.page(
        "lists/list",
        tab="lists",
        army=army,
        problems=[problem for problem in report.problems if problem.severity == "error"],
        options=options,
        sheet=markup(report, options),
        versions=[each for each in versions if visit.may_read(each)],
        may_replace=visit.is_organiser
        or (army.entry == visit.entry and not (army.stands and lists.is_closed(army.round))),
    )


@event_view(Role.ORGANISER, ACTION)
def accept(visit: EventVisit, list_id: int) -> HttpResponse:
    army, form = _readable(visit, list_id), ReasonForm(visit.posted)
    if visit.action == "take-back":
        lists.accept(army, "", by=visit.member)
        return visit.back("The list is no longer accepted.")
    if not form.is_valid():
        raise Refused("Give a reason, of at most 200 characters.")
    lists.accept(army, form.cleaned_data["reason"], by=visit.member)
    return visit.back("List accepted.")


@event_view(Role.ORGANISER, ACTION)
def reveal(visit: EventVisit, number: int) -> HttpResponse:
    shown = visit.action != "hide"
    lists.reveal(visit.round(number), shown=shown, by=visit.member)
    return visit.back("Lists revealed." if shown else "Lists hidden.")


@costly(ROUND_PDF)
@event_view(Role.MEMBER)
def pdf(visit: EventVisit, number: int) -> Any:
    """Every list of the round that the visitor may read, each headed by its player's name."""
    round_: Round = visit.round(number)
    current = round_.lists.filter(is_current=True).exclude(entry__state=Entry.State.WAITING)
    ordered = current.select_related("entry__player").order_by("entry__player__name_key")
    armies = [army for army in ordered if visit.may_read(army)]
    if not armies:
        raise Http404("There is no list to print.")
    paper = visit.request.GET.get("paper", "")
    options = Options(paper=paper) if paper in PAPERS else Options()
    reports = (lists.report_for(army, title=f"{army.entry}: {army.name}") for army in armies)
    name = content_disposition_header(True, file_name(f"{visit.event} {round_} lists"))
    headers = {"Content-Disposition": name, "Content-Type": "application/pdf"}
    try:
        if len(armies) <= PRINTED_AT_ONCE:
            return HttpResponse(render_pdf(reports, options), headers=headers)
        # Compression, or a proxy's buffer, would hold back the signs of life.
        headers |= {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
        return StreamingHttpResponse(stream_pdf(reports, options), headers=headers)
    except PdfUnavailable as fault:
        messages.error(visit.request, str(fault))
        return redirect(reverse("leagues:lists", args=[visit.event.pk]))


def _readable(visit: EventVisit, list_id: int) -> ArmyList:
    found = ArmyList.objects.filter(round__event=visit.event, pk=list_id)
    army = found.select_related("round", "entry__player").first()
    if army is None or not visit.may_read(army):
        raise Http404
    return army


def _offered(visit: EventVisit, rosters: RosterQuerySet) -> engine.Roster:
    """One of the visitor's rosters, an uploaded file, or pasted text."""
    post, upload = visit.request.POST, visit.request.FILES.get("file")
    if "roster" in post:
        try:
            return rosters.get(pk=UUID(post["roster"])).roster
        except (ValueError, Roster.DoesNotExist):
            raise Refused("That is not one of your rosters for this game.") from None
    if upload and (upload.size or 0) > limits.ROSTER_BYTES:
        raise LimitExceeded(f"A roster is at most {limits.ROSTER_BYTES // limits.MB} MB.")
    content = upload.read() if upload else post.get("text", "").strip().encode(errors="replace")
    if not content:
        raise Refused("Choose a file, or paste a list.")
    name = upload.name if upload and upload.name else "Pasted list.txt"
    reading = read_roster(name, content, [library.game_data(visit.event.revision_id)])
    if unread := [problem.message for problem in reading.problems]:
        raise Refused(
            "\n".join(["Some lines could not be read, so it was not handed in.", *unread])
        )
    return reading.roster
