"""A club's pages: its events, members, invitation, settings and log."""

from django.core.paginator import Paginator
from django.db.models import Count, Min, Q
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from listbuilder.leagues import loading
from listbuilder.leagues.access import ACTION, ANYONE, FORM, Visit, club_view
from listbuilder.leagues.forms.clubs import ClubForm
from listbuilder.leagues.history import History
from listbuilder.leagues.models import Entry, Role, Round
from listbuilder.leagues.services import clubs

PAST_EVENTS_A_PAGE = 5
LOG_LINES_A_PAGE = 100


@club_view(ANYONE)
def home(visit: Visit) -> HttpResponse:
    events = visit.club.events.order_by("-pk").annotate(
        players=Count("entries", filter=~Q(entries__state=Entry.State.WAITING), distinct=True),
        planned=Count("rounds", distinct=True),
        played=Count("rounds", filter=Q(rounds__state=Round.State.PUBLISHED), distinct=True),
        next_at=Min("rounds__starts_at", filter=Q(rounds__starts_at__gte=timezone.now())),
    )
    finished = events.exclude(finished_at=None).order_by("-finished_at")
    past = Paginator(finished, PAST_EVENTS_A_PAGE).get_page(visit.request.GET.get("page"))
    history = History(visit.club)
    return visit.page(
        "clubs/home",
        tab="events",
        events=events.filter(finished_at=None),
        past=past,
        winners=[
            (event, [row.player.name for row in loading.standings_of(event) if row.rank == 1])
            for event in past
        ],
        leaders=[(history.players[each.player], each) for each in history.ratings[:5]],
        latest=[
            (each, history.players[each.game.a], history.players[each.game.b or ""])
            for each in history.games[:-7:-1]
        ],
    )


@club_view(ANYONE)
def members(visit: Visit) -> HttpResponse:
    players = list(visit.club.players.order_by("-role", "name_key"))
    return visit.page(
        "clubs/members",
        tab="members",
        members=[player for player in players if player.role != Role.FORMER],
        former=[player for player in players if player.role == Role.FORMER],
    )


@club_view(Role.ORGANISER, ACTION)
def add_member(visit: Visit) -> HttpResponse:
    name = visit.request.POST.get("name", "").replace("\0", "")
    return visit.back(f"Added {clubs.add_player(visit.club, name, by=visit.member)}.")


@club_view(Role.ORGANISER, FORM)
def invite(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.page("clubs/invite", tab="members")
    clubs.renew_invitation(visit.club, by=visit.member)
    return visit.on_to(visit.request.path, "This is the new link. The old one no longer works.")


@club_view(Role.OWNER, FORM)
def settings(visit: Visit) -> HttpResponse:
    club = visit.club
    if visit.action == "delete":
        clubs.delete(club)
        return visit.on_to(reverse("leagues:index"), f"Deleted {club}.")
    form = ClubForm(visit.posted, initial=vars(club))
    if form.is_valid():
        clubs.change(club, form.cleaned_data, by=visit.member)
        return visit.on_to(visit.home(), "Settings saved.")
    return visit.page("clubs/settings", tab="settings", form=form)


@club_view(Role.ORGANISER)
def log(visit: Visit) -> HttpResponse:
    lines = visit.club.log.filter(event=None).select_related("actor", "a", "b")
    page = Paginator(lines, LOG_LINES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page("clubs/log", tab="log", lines=page)
