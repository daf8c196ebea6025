"""One game: reporting, confirming, disputing and correcting its result."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from listbuilder.leagues import loading
from listbuilder.leagues.access import ANYONE, FORM, EventVisit, event_view
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.forms.games import ReasonForm, ResultForm
from listbuilder.leagues.models import Pairing
from listbuilder.leagues.services import ladder, lists, results


@event_view(ANYONE, FORM)
def game_page(visit: EventVisit, game_id: int) -> HttpResponse:
    games = loading.published().filter(round__event=visit.event, b__isnull=False)
    game = get_object_or_404(games.select_related("round", "a__player", "b__player"), pk=game_id)
    if visit.posted is None:
        return _page(visit, game, ResultForm(None, game))
    if not (visit.is_organiser or results.plays(game, visit.me)):
        raise PermissionDenied("Only the two players or an organiser can do that.")
    if visit.action not in ("report", "correct", "enter"):
        return _answer(visit, game)
    form = ResultForm(visit.posted, game)
    if not form.is_valid():
        if visit.action == "enter":
            raise Refused(f"Table {game.table} needs two scores of 0 or more.")
        return _page(visit, game, form)
    if visit.action == "report":
        results.report(game, form.result(), by=visit.member)
        return visit.on_to(visit.home(), _AFTER_REPORTING[game.state])
    reason = form.cleaned_data["reason"]
    results.correct(game, visit.number("version"), form.result(), by=visit.member, reason=reason)
    if visit.action == "enter":
        return visit.back()
    return visit.on_to(game.round.get_absolute_url(), f"Recorded {results.in_words(game)}.")


_AFTER_REPORTING = {
    "reported": "Reported. It counts once your opponent or an organiser confirms it.",
    "disputed": "That differs from your opponent's report, so the result is disputed.",
    "confirmed": "Result confirmed.",
}


def _answer(visit: EventVisit, game: Pairing) -> HttpResponse:
    version, me = visit.number("version"), visit.member
    match visit.action:
        case "confirm":
            results.confirm(game, version, by=me)
            return visit.back("Result confirmed.")
        case "dispute":
            form = ReasonForm(visit.posted)
            if not form.is_valid():
                raise Refused("Say what is wrong, in at most 200 characters.")
            results.dispute(game, version, form.cleaned_data["reason"], by=me)
            return visit.back("Disputed. The organisers can see it.")
        case "clear":
            results.correct(game, version, None, by=me)
            return visit.back("Result cleared.")
        case "call-off":
            ladder.call_off(game, by=me)
            return visit.on_to(visit.home(), "The challenge is off.")
    return visit.back()


def _page(visit: EventVisit, game: Pairing, form: ResultForm) -> HttpResponse:
    plays, live = results.plays(game, visit.me), not visit.event.finished_at
    armies = (lists.list_for(side, game.round) for side in game.sides)
    theirs = visit.me is not None and game.reported_by_id != visit.me.pk
    return visit.page(
        "rounds/game",
        tab="rounds",
        game=game,
        form=form,
        may_report=live and plays and not game.is_confirmed,
        may_correct=live and visit.is_organiser,
        may_confirm=live and results.may_answer(game, visit.me),
        may_dispute=live and plays and theirs and game.state == Pairing.State.REPORTED,
        may_call_off=live
        and visit.event.is_ladder
        and not game.has_result
        and (visit.is_organiser or game.a == visit.entry),
        armies=[army for army in armies if army and visit.may_read(army)],
        lines=game.log.select_related("actor", "a", "b"),
        counts_kills=any("kill" in key for key in loading.scoring_of(visit.event).tie_breakers),
        with_reasons=plays or visit.is_organiser,
    )
