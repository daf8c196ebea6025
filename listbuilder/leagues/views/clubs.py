"""A club's pages: its events, members, invitation, settings and log."""

from django.core.paginator import Paginator
from django.db.models import Aggregate, Count, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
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
LEADERS_SHOWN = 5
GAMES_SHOWN = 6
LOG_LINES_A_PAGE = 100


@club_view(ANYONE)
def home(visit: Visit) -> HttpResponse:
    events = visit.club.events.annotate(
        players=Coalesce(_of_event(Entry.objects.exclude(state="waiting"), Count("pk")), 0),
        planned=_of_event(Round.objects.all(), Count("pk")),
        played=_of_event(Round.objects.filter(state=Round.State.PUBLISHED), Count("pk")),
        next_at=_of_event(Round.objects.filter(starts_at__gte=timezone.now()), Min("starts_at")),
    )
    finished = visit.club.events.exclude(finished_at=None).order_by("-finished_at", "-pk")
    pages = Paginator(finished.values_list("pk", flat=True), PAST_EVENTS_A_PAGE)
    past = pages.get_page(visit.request.GET.get("page"))
    shown = events.filter(Q(finished_at=None) | Q(pk__in=list(past))).in_bulk()
    history = History(visit.club)
    leaders, latest = history.ratings[:LEADERS_SHOWN], history.latest(GAMES_SHOWN)
    played = (one for each in latest for one in each.game.players)
    players = history.players([*played, *(each.player for each in leaders)])
    return visit.page(
        "clubs/home",
        tab="events",
        events=[event for event in shown.values() if not event.finished_at],
        past=past,
        winners=loading.winners_of([shown[pk] for pk in past if pk in shown]),
        leaders=[(players[each.player], each) for each in leaders],
        latest=[(each, players[each.game.a], players[each.game.b or ""]) for each in latest],
    )


def _of_event(rows: QuerySet[Entry] | QuerySet[Round], figure: Aggregate) -> Subquery:
    """Joining both would make a row for every entry in every round."""
    own = rows.filter(event=OuterRef("pk")).order_by().values("event")
    return Subquery(own.annotate(figure=figure).values("figure"))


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
