"""A player's page, and the club's ratings and statistics."""

from datetime import UTC, datetime

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from listbuilder.accounts.access import current_member
from listbuilder.leagues import charts
from listbuilder.leagues.access import ACTION, ANYONE, Visit, club_view
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.forms.clubs import NameForm, OwnRecordForm
from listbuilder.leagues.history import History, games_of
from listbuilder.leagues.models import Player, Role
from listbuilder.leagues.services import clubs, passwords
from listbuilder.leagues.views.passwords import link_page
from rules_engine.league import records
from rules_engine.league.ratings import SETTLED_AFTER, Rating

GAMES_SHOWN = 30
RIVALS_SHOWN = 30
RATINGS_A_PAGE = 100


@club_view(ANYONE)
def ratings(visit: Visit) -> HttpResponse:
    history = History(visit.club)
    page = Paginator(history.ratings, RATINGS_A_PAGE).get_page(visit.request.GET.get("page"))
    leaders = history.ratings[: charts.HUES]
    players = history.players(each.player for each in (*leaders, *page))
    return visit.page(
        "clubs/ratings",
        tab="ratings",
        page=page,
        ratings=[
            (place, players[each.player], each)
            for place, each in enumerate(page, page.start_index())
        ],
        chart=charts.over_time([_line(players[each.player], each) for each in leaders]),
        factions=history.factions().items(),
        settled_after=SETTLED_AFTER,
    )


@club_view(ANYONE)
def player(visit: Visit, player_id: int) -> HttpResponse:
    shown = get_object_or_404(visit.club.players, pk=player_id)
    history, key = History(visit.club), str(shown.pk)
    rating = next((each for each in history.ratings if each.player == key), None)
    games = games_of(shown)
    rivals = list(records.head_to_head((each.game for each in games), key).items())
    latest = [(each, each.game.opponent(key) or key) for each in games[:GAMES_SHOWN]]
    met = [other for other, _ in rivals[:RIVALS_SHOWN]] + [other for _, other in latest]
    players = history.players(met)
    no_reset = ""
    if visit.is_organiser and shown.user:
        no_reset = passwords.refusal(current_member(visit.request), shown.user)
    return visit.page(
        "clubs/player",
        tab="members",
        player=shown,
        rating=rating,
        chart=charts.over_time([_line(shown, rating)]) if rating else None,
        opponents=len(rivals),
        rivals=[(players[other], record) for other, record in rivals[:RIVALS_SHOWN]],
        games=[(each, each.game.outcome(key), players[other]) for each, other in latest],
        key=key,
        form=(OwnRecordForm if shown == visit.me else NameForm)(initial=vars(shown)),
        roles=Role.choices[1:],
        no_reset=no_reset,
    )


@club_view(Role.MEMBER, ACTION)
def change_player(visit: Visit, player_id: int) -> HttpResponse:
    target, me = get_object_or_404(visit.club.players, pk=player_id), visit.member
    if target != me and not me.is_organiser:
        raise PermissionDenied("Only that player or an organiser can do that.")
    match visit.action:
        case "role" if visit.request.POST.get("role") in [str(role) for role in Role.values]:
            clubs.set_role(target, Role(visit.number("role")), by=me)
            if target == me and target.role == Role.FORMER:
                return visit.on_to(reverse("leagues:index"), f"You have left {visit.club}.")
        case "claim":
            clubs.renew_claim(target, by=me)
        case "reset" if target.user and target.role != Role.FORMER:
            return link_page(visit.request, target.user, target.get_absolute_url())
        case _:
            _save_details(visit, target)
    return visit.back("Saved.")


def _save_details(visit: Visit, target: Player) -> None:
    form = (OwnRecordForm if target == visit.me else NameForm)(visit.posted)
    if not form.is_valid():
        raise Refused("A player needs a name of 1 to 80 characters.")
    clubs.change_player(target, by=visit.member, **form.cleaned_data)


def _line(whose: Player, rating: Rating) -> tuple[str, list[tuple[datetime, int]]]:
    steps = charts.thinned(rating.history)
    return whose.name, [(datetime.fromtimestamp(step.moment, UTC), step.rating) for step in steps]
