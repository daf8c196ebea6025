"""The list of battles, and the ways into one: a new one, a league pairing, an invitation."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import get_text_list
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.accounts.guests import current_owner, ensure_owner
from listbuilder.accounts.models import User
from listbuilder.battles import armies
from listbuilder.battles.access import Visit, battle_view
from listbuilder.battles.forms import JoinForm, ScreenForm, StartForm, TermsForm
from listbuilder.battles.models import Battle, Seat
from listbuilder.battles.services import first_game, league, seating
from listbuilder.battles.services.seating import Entrant
from listbuilder.leagues.access import EventVisit, membership
from listbuilder.leagues.models import Pairing, Round
from listbuilder.rosters.access import owned_roster
from listbuilder.work.rates import Rate, spend
from rules_engine.errors import RollcallError
from rules_engine.rulesets import RULESETS

PAGE_SIZE = 24
ON_SCREEN = Rate("battles on screen", 30, 600)
page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    user = current_owner(request)
    seats = Seat.objects.filter(user=user) if user else Seat.objects.none()
    battles = Battle.objects.filter(pk__in=seats.values("battle")).defer("setup", "layout")
    listed = battles.select_related("pairing__round__event").prefetch_related("seats")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "battles/index.html", {"page": page})


def _usual_name(request: HttpRequest) -> str:
    user = current_owner(request)
    if user is None or user.is_member:
        return user.username if user else ""
    last = (
        Seat.objects.filter(user=user, battle__guided=False)
        .order_by("-battle_id", "-is_host")
        .first()
    )
    return last.name if last else ""


def _fitting(request: HttpRequest, ruleset: str) -> dict[str, armies.Choice]:
    return {k: army for k, army in armies.choices(request.user).items() if army.ruleset == ruleset}


@page_with_form
def new(request: HttpRequest, on_screen: bool = False) -> HttpResponse:
    choices = (armies.on_screen if on_screen else armies.choices)(request.user)
    bound = request.method == "POST"
    chosen = request.POST if bound else request.GET
    context: dict[str, Any] = {"on_screen": on_screen}
    if not choices:
        return render(request, "battles/new.html", context)
    if not bound and chosen.get("army", "") not in ("", *choices):
        can = "put on screen" if on_screen else "run"
        messages.warning(request, f"That roster is empty, or of a game that Rollcall cannot {can}.")
    form = (
        ScreenForm(chosen, choices, request.user, bound=bound)
        if on_screen
        else StartForm(chosen, choices, bound=bound)
    )
    form.initial.setdefault("name", _usual_name(request))
    if form.is_valid():
        if on_screen:
            spend(request, ON_SCREEN)
        try:
            return redirect(seating.create(form.terms(), form.entrants(ensure_owner(request))))
        except RollcallError as refusal:
            form.add_error(None, str(refusal))
    context["form"] = form
    return render(request, "battles/new.html", context, status=422 if bound else 200)


@require_POST
def first(request: HttpRequest) -> HttpResponse:
    """A first game that is under way is carried on."""
    if battle := first_game.in_progress(current_owner(request)):
        return redirect(battle)
    spend(request, ON_SCREEN)
    try:
        return redirect(first_game.start(ensure_owner(request), _usual_name(request) or "Recruit"))
    except RollcallError as refusal:
        messages.error(request, str(refusal))
        return redirect("battles:index")


@require_safe
def with_roster(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    return redirect(reverse("battles:new", query={"army": owned_roster(request, roster_id).pk}))


@never_cache
@page_with_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    seat = Seat.objects.filter(invitation=token).select_related("battle").first()
    if seat is None:
        return render(request, "battles/spent.html", status=404)
    return _sit_down(request, seat)


def _sit_down(request: HttpRequest, seat: Seat) -> HttpResponse:
    battle, bound = seat.battle, request.method == "POST"
    needs_army = not (battle.has_begun or seat.army)
    choices = _fitting(request, battle.ruleset) if needs_army else {}
    user = current_owner(request)
    is_seated = any(user and other.user_id == user.pk for other in battle.players)
    name = seat.name or ("" if is_seated else _usual_name(request))
    form = JoinForm(request.POST if bound else None, choices, name)
    points = seating.points_agreed(battle) if needs_army else 0
    if points and choices:
        form.initial["army"] = armies.nearest(points, choices.values()).key
    if battle.has_begun or seat.entry_id:
        del form.fields["name"]
    lacks_army = needs_army and not choices
    if not lacks_army and form.is_valid():
        try:
            name = form.cleaned_data.get("name", "")
            seating.take(seat, ensure_owner(request), name, form.report())
            return redirect(battle)
        except RollcallError as refusal:
            form.add_error(None, str(refusal))
    others = [other for other in battle.players if other.pk != seat.pk]
    context = {
        "seat": seat,
        "others": get_text_list([str(other) for other in others], "and"),
        "is_last": all(other.is_taken for other in others),
        "game_name": RULESETS[battle.ruleset].name,
        "form": form,
        "lacks_army": lacks_army,
        "points": points,
    }
    return render(request, "battles/join.html", context, status=422 if bound else 200)


@never_cache
@page_with_form
def pairing(request: HttpRequest, pairing_id: int) -> HttpResponse:
    """Its players start or rejoin the battle, and whoever else can see the club watches it."""
    games = Pairing.objects.filter(round__state=Round.State.PUBLISHED, b__isnull=False)
    game = get_object_or_404(games.select_related("round__event__club"), pk=pairing_id)
    club, user = game.round.event.club, current_owner(request)
    me = membership(request, club)
    if me is None and not club.is_public:
        if user and user.is_member:
            raise Http404
        return redirect_to_login(request.path)
    battle = Battle.objects.filter(pairing=game).defer("setup", "layout").first()
    if battle and not league.is_current(battle, game):
        Battle.objects.filter(pk=battle.pk).update(pairing=None)
        battle = None
    number = next((n for n, side in enumerate(game.sides) if side.player == me), None)
    if user and number is not None:
        if battle:
            return _rejoin(request, battle.players[number], user)
        return _start_pairing(request, game, number, user)
    is_referee = EventVisit(request, club, me, game.round.event).is_referee
    if battle and (is_referee or not league.lists_are_hidden(game)):
        return redirect("battles:battle", battle.watch_key)
    why = (
        "Its lists are still hidden." if battle else "The players have not started it in Rollcall."
    )
    return _back_to(request, game, f"This game cannot be watched. {why}")


def _back_to(request: HttpRequest, game: Pairing, message: str) -> HttpResponse:
    messages.info(request, message)
    return redirect(game)


def _rejoin(request: HttpRequest, seat: Seat, user: User) -> HttpResponse:
    """A player's own account can always take their seat back from another device."""
    return redirect(seat.battle) if seat.user_id == user.pk else _sit_down(request, seat)


def _start_pairing(request: HttpRequest, game: Pairing, number: int, user: User) -> HttpResponse:
    event, bound = game.round.event, request.method == "POST"
    if event.ruleset not in RULESETS or RULESETS[event.ruleset].battle is None:
        return _back_to(request, game, "Rollcall cannot run a battle of this event's game.")
    if game.is_confirmed or event.finished_at:
        return _back_to(request, game, "This game has been settled already.")
    lists = [league.handed_in(side, game) for side in game.sides]
    own, theirs, hidden = lists[number], lists[1 - number], league.lists_are_hidden(game)
    choices = _fitting(request, event.ruleset)
    if not (own or choices):
        return _back_to(request, game, "Hand in a list, or build a roster for this game, first.")
    form = TermsForm(request.POST if bound else None, choices, event.ruleset, own)
    form.fit_pairing(game.round.mission, has_own=bool(own), has_theirs=bool(theirs), hidden=hidden)
    if form.is_valid():
        try:
            mine, other = game.sides[number], game.sides[1 - number]
            here = user if form.on_one_device else None
            theirs = theirs or form.report("their_army")
            entrants = [Entrant(other.player.name, here, theirs, other, by_link=not hidden)]
            entrants.insert(number, Entrant(mine.player.name, user, own or form.report(), mine))
            with suppress(IntegrityError):  # The opponent started it in the same moment.
                seating.create(form.terms(), entrants, game, host=number)
            return redirect(request.path)
        except RollcallError as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "pairing": game, "own": own, "hidden": hidden}
    return render(request, "battles/new.html", context, status=422 if bound else 200)


@require_POST
@battle_view(players_only=True, begun=False)
def delete(visit: Visit) -> HttpResponse:
    battle, user = visit.battle, current_owner(visit.request)
    try:
        if not (battle.has_begun or battle.pairing_id or battle.host in visit.mine):
            seating.give_up(battle, visit.mine)
            messages.success(visit.request, "You have given up your seat.")
            return redirect("battles:index")
        seating.delete(battle, user)
    except RollcallError as refusal:
        messages.error(visit.request, str(refusal))
        return redirect(visit.battle)
    messages.success(visit.request, "The battle is deleted.")
    return redirect("battles:index")
