"""The Tactical Gambit, played on one device at the table."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from listbuilder.codices import library
from listbuilder.rosters.models import Roster
from listbuilder.rosters.playtest.forms import MOST_PLAYERS, GambitForm
from listbuilder.rosters.playtest.shop import Shop
from listbuilder.rosters.playtest.sitting import Sitting
from rules_engine.errors import RollcallError
from rules_engine.rulesets import ruleset_for
from rules_engine.rulesets.playtest6 import Playtest6
from rules_engine.rulesets.playtest6.house_rules import SWITCHES
from rules_engine.rulesets.playtest6.pregame.gambit import Stage
from rules_engine.rulesets.playtest6.setup import Setup, setup_of
from rules_engine.rulesets.playtest6.stratagems import buying

STALE = "The gambit had already moved on, so that was not done. This is where it stands."
STEPS = {
    "Zones": (Stage.ZONES,),
    "Bids": (Stage.BIDDING, Stage.FIRST_TURN),
    "Stratagems": (Stage.BUYING, Stage.SEIZING),
    "Deploy": (Stage.DEPLOYING, Stage.READY),
}


@dataclass(frozen=True)
class Standing:
    """One player's line on the page."""

    index: int
    name: str
    roster: str
    dice: list[int]
    last_bid: int | None
    has_bailed: bool
    is_winner: bool
    budget: int
    has_bought: bool
    lines: list[buying.Line]
    lost: int
    kill_points: int


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def gambit(request: HttpRequest) -> HttpResponse:
    sitting = Sitting.of(request)
    if "seats" in request.POST or "new" in request.GET or "roster" in request.GET:
        return _set_up(request, sitting)
    if sitting is None:
        return HttpResponseClientRedirect(request.path) if _by_htmx(request) else _set_up(request)
    if request.method != "POST":
        return _page(request, sitting)
    if request.POST.get("stamp") != sitting.stamp:
        return _page(request, sitting, 409, refusal=STALE)
    before = sitting.gambit
    try:
        sitting.play(request.POST)
    except RollcallError as refusal:
        return _page(request, sitting, 422, refusal=str(refusal))
    sitting.save(request)
    if not _by_htmx(request):
        return redirect(request.path)
    return _page(request, sitting, moved_on=sitting.gambit != before)


def _by_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _set_up(request: HttpRequest, under_way: Sitting | None = None) -> HttpResponse:
    rosters = _playtest_rosters(request)
    chosen = next((each for each in rosters if str(each.pk) == request.GET.get("roster")), None)
    setup = setup_of(chosen.roster) if chosen else Setup()
    asked = next((n for n in range(MOST_PLAYERS + 1) if str(n) == request.POST.get("seats")), 2)
    change = {"add-seat": 1, "remove-seat": -1}.get(request.POST.get("do", ""), 0)
    seats = min(max(asked + change, 2), MOST_PLAYERS)
    starting = "seats" in request.POST and not change
    form = GambitForm(request.POST if starting else None, setup, rosters, seats)
    if form.is_valid():
        Sitting.begin(form.players(), form.points(), form.applied()).save(request)
        return redirect(request.path)
    if change:
        form.initial = request.POST.dict()
    elif chosen:
        form.initial["roster_0"] = str(chosen.pk)
    context = {"form": form, "under_way": under_way, "is_full": seats == MOST_PLAYERS}
    status = 422 if starting else 200
    return render(request, "rosters/playtest/gambit_setup.html", context, status=status)


def _playtest_rosters(request: HttpRequest) -> list[Roster]:
    owned = list(Roster.objects.owned_by(request.user).defer("document"))
    playable = {
        digest
        for digest in {record.revision_id for record in owned}
        if isinstance(ruleset_for(library.game_data(digest)), Playtest6)
    }
    return [record for record in owned if record.revision_id in playable]


def _standing(sitting: Sitting, player: int) -> Standing:
    game = sitting.gambit
    basket, budget = game.basket(player), game.budget(player)
    return Standing(
        player,
        game.players[player].name,
        sitting.seats[player]["roster"],
        sitting.roll_off[player] if sitting.roll_off else [],
        game.last_bid(player),
        game.has_bailed(player),
        game.winner == player,
        budget,
        player in dict(game.bought),
        buying.lines(basket, game.terms(player)),
        budget - basket.cost,
        sitting.kill_points(player),
    )


def _page(request: HttpRequest, sitting: Sitting, status: int = 200, **extra: Any) -> HttpResponse:
    game, actor = sitting.gambit, sitting.gambit.to_act
    standings = [_standing(sitting, player) for player in range(len(game.players))]
    context = {
        "sitting": sitting,
        "gambit": game,
        "stage": game.stage.name.lower(),
        "steps": [(label, game.stage in stages) for label, stages in STEPS.items()],
        "standings": standings,
        "actor": None if actor is None else standings[actor],
        "winner": None if game.winner is None else standings[game.winner],
        "turn_order": [standings[player] for player in game.turn_order],
        "deployment_order": [standings[player] for player in game.deployment_order],
        "calls": [(standings[player].name, bid) for player, bid in game.calls],
        "switches": [each.name for each in SWITCHES if getattr(game.house_rules, each.key)],
        "most_points": buying.MOST_POINTS,
    }
    if actor is not None and game.stage == Stage.BIDDING and len(standings) == 2:
        context["if_bailing"] = game.share(actor, winner=1 - actor)
    if actor is not None and game.stage == Stage.BUYING:
        context["shop"] = Shop(sitting.draft, game.terms(actor))
        context["planned"] = sitting.planned(actor)
    return render(request, "rosters/playtest/gambit.html", context | extra, status=status)
