"""A round's pairings, and what an organiser does to them."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from listbuilder.leagues import loading
from listbuilder.leagues.access import ACTION, ANYONE, EventVisit, event_view
from listbuilder.leagues.models import Entry, Pairing, Role, Round
from listbuilder.leagues.services import clock, ladder, results, rounds
from rules_engine.league.standings import standings


@event_view(ANYONE)
def latest(visit: EventVisit) -> HttpResponse:
    preview = next((each for each in visit.rounds if each.is_preview and visit.is_organiser), None)
    return _page(visit, preview or visit.current or visit.rounds[0])


@event_view(ANYONE)
def one(visit: EventVisit, number: int) -> HttpResponse:
    return _page(visit, visit.round(number))


@event_view(Role.ORGANISER, ACTION)
def pair(visit: EventVisit, number: int) -> HttpResponse:
    cut, anyway = visit.number("cut"), visit.action == "anyway"
    return redirect(rounds.pair(visit.event, number, by=visit.member, cut=cut, anyway=anyway))


@event_view(Role.ORGANISER, ACTION)
def change(visit: EventVisit, number: int) -> HttpResponse:
    round_, me = visit.round(number), visit.member
    match visit.action:
        case "publish":
            rounds.publish(round_, by=me)
            return visit.back(f"{round_} is published.")
        case "withdraw":
            rounds.withdraw(round_, by=me)
            return visit.back(f"{round_} is withdrawn. Only organisers can see it.")
        case "discard":
            rounds.discard(round_, by=me)
            return visit.on_to(visit.home(), "Pairings discarded.")
        case "swap":
            first, second = (visit.entry_of(visit.number(name)) for name in ("one", "other"))
            rounds.swap(round_, first, second, by=me)
            return visit.back(f"Swapped {first} and {second}.")
        case "seat":
            rounds.seat(round_, visit.entry_of(visit.number("entry")), by=me)
        case "confirm":
            return visit.back(f"Confirmed {results.confirm_reported(round_, by=me)}.")
        case button:
            clock.press(round_, button, by=me)
    return visit.back()


@event_view(Role.MEMBER, ACTION)
def challenge(visit: EventVisit) -> HttpResponse:
    challenger = visit.entry_of(visit.number("challenger"))
    visit.require(challenger)
    game = ladder.challenge(challenger, visit.entry_of(visit.number("defender")), by=visit.member)
    return visit.back(f"{game.a} has challenged {game.b}.")


def _page(visit: EventVisit, round_: Round) -> HttpResponse:
    visible = round_.is_published or (round_.is_preview and visit.is_organiser)
    pairings = loading.pairings_of(round_) if visible else []
    context = _for_organiser(visit, round_, pairings) if visible and visit.is_organiser else {}
    return visit.page(
        "rounds/round",
        tab="rounds",
        round=round_,
        visible=visible,
        pairings=pairings,
        is_latest=round_ == visit.current,
        to_confirm=sum(game.state == Pairing.State.REPORTED for game in pairings),
        games=sum(game.b_id is not None for game in pairings),
        games_in=sum(game.b_id is not None and game.is_confirmed for game in pairings),
        all_in=all(game.is_confirmed for game in pairings),
        **context,
    )


def _for_organiser(visit: EventVisit, round_: Round, pairings: list[Pairing]) -> dict[str, Any]:
    event = visit.event
    entries = event.entries.exclude(state=Entry.State.WAITING).select_related("player")
    seated = {side for game in pairings for side in (game.a_id, game.b_id)}
    choices = [
        entry
        for entry in entries.order_by("player__name_key")
        if entry.is_playing or entry.pk in seated
    ]
    context: dict[str, Any] = {"choices": choices}
    if event.is_ladder:
        return context
    if not event.is_knockout_in(round_.number):
        context["may_swap"] = not all(game.is_confirmed for game in pairings)
        if round_.is_preview or round_ == visit.current:
            context["unseated"] = [entry for entry in choices if entry.pk not in seated]
    elif round_.is_preview:
        context["may_swap"] = round_.number == event.knockout_from
    if round_.is_preview:
        context["warnings"] = rounds.warnings(round_, pairings)
        table = standings(loading.league_of(event), loading.scoring_of(event))
        points = {int(row.player.id): row.points for row in table}
        context["previewed"] = [
            (game, points[game.a_id], points.get(game.b_id or 0)) for game in pairings
        ]
    return context
