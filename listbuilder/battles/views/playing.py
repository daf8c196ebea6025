"""The play screen, and all that is sent from it.

A refusal is plain text, which the page shows without touching what was filled in: 422 if the
command is wrong, 409 if the game has moved on.
"""

import hashlib
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from listbuilder.accounts.guests import current_owner
from listbuilder.battles import commands, sharing
from listbuilder.battles.access import Visit, battle_view, whole_number
from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position, rules_of
from listbuilder.battles.screen import odds, play, table
from listbuilder.battles.services import clock, dragging, playing
from listbuilder.battles.services.record import Refused, StaleBattle
from listbuilder.work.costly import ODDS
from listbuilder.work.rates import spend
from rules_engine.battle.commands import Act, Answer
from rules_engine.errors import RollcallError

_TEXT = "text/plain; charset=utf-8"


@require_safe
@battle_view(begun=False)
def battle(visit: Visit) -> HttpResponse:
    if visit.battle.has_begun:
        return visit.page("play", **play.screen(visit, Position.of(visit.battle)))
    record = visit.battle
    invited = [seat for seat in record.players if seat.invitation and visit.mine]
    return visit.page(
        "lobby",
        links=[(s, sharing.link(visit.request, "battles:join", s.invitation)) for s in invited],
        mission=next(
            (m for m in rules_of(record.ruleset).missions if m.key == record.mission), None
        ),
    )


@require_safe
@never_cache
def version(request: HttpRequest, key: str) -> HttpResponse:
    """What every open screen asks each second: one query, by the watching key, and no session."""
    number = Battle.objects.filter(watch_key=key).values_list("version", flat=True).first()
    if number is None:
        return HttpResponse("There is no such battle.", _TEXT, status=404)
    return HttpResponse(str(number), _TEXT)


@require_safe
@battle_view()
def screen(visit: Visit) -> HttpResponse:
    return _screen(visit)


def _screen(visit: Visit, position: Position | None = None) -> HttpResponse:
    """`seen` is the last step that the page shows, so that the map can act out those since."""
    request, position = visit.request, position or Position.of(visit.battle)
    seen = whole_number((request.POST or request.GET).get("seen"))
    return visit.page("play/screen", **play.screen(visit, position, seen))


def _fingerprint(visit: Visit) -> str:
    fields = sorted(pair for pair in visit.request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii((visit.request.path, visit.mine, fields)).encode()).hexdigest()


def _carry_out(visit: Visit, change: Callable[[int, str], Position | None]) -> HttpResponse:
    """A request that was carried out before gets the screen again, and changes nothing."""
    record, seen = visit.battle, whole_number(visit.request.POST.get("seen"))
    fingerprint = _fingerprint(visit)
    try:
        position = change(seen, fingerprint)
    except StaleBattle as stale:
        if not playing.was_played(record, seen, fingerprint):
            return HttpResponse(str(stale), _TEXT, status=409)
        position = None
    except RollcallError as refusal:
        return HttpResponse(str(refusal).encode(errors="replace"), _TEXT, status=422)
    return _screen(visit, position)


def _dragged(visit: Visit, position: Position, act: Act) -> Answer | None:
    """The order that was sent along with a move, if there is one."""
    if "dragged" not in visit.request.POST:
        return None
    trial = table.rehearse(position, act)
    if trial is None or trial.prompt is None:
        raise Refused("That action has to be declared before anything is moved.")
    return Answer(act.player, commands.answers(trial.prompt, visit.request.POST))


@require_POST
@battle_view(players_only=True)
def command(visit: Visit) -> HttpResponse:
    def change(seen: int, fingerprint: str) -> Position:
        if seen != visit.battle.last_step:
            raise StaleBattle
        position, user = Position.of(visit.battle), current_owner(visit.request)
        order = commands.read(visit, position)
        if isinstance(order, Act) and (answer := _dragged(visit, position, order)):
            return dragging.play_move(visit.battle, position, order, answer, user, fingerprint)
        return playing.play(visit.battle, position, order, by=user, fingerprint=fingerprint)

    return _carry_out(visit, change)


@require_POST
@battle_view(players_only=True)
def undo(visit: Visit) -> HttpResponse:
    def change(seen: int, fingerprint: str) -> None:
        form, player = visit.request.POST, visit.player()
        first = whole_number(form.get("first"))
        if form.get("do") == "agree":
            playing.agree_to_undo(visit.battle, seen, player, first, fingerprint)
        elif form.get("do") == "drop":
            playing.drop_undo(visit.battle, seen)
        else:
            playing.ask_to_undo(visit.battle, seen, player, first, fingerprint)

    return _carry_out(visit, change)


@require_POST
@battle_view(players_only=True)
def set_clock(visit: Visit) -> HttpResponse:
    def change(seen: int, fingerprint: str) -> None:
        form = visit.request.POST
        if "minutes" in form:
            clock.allow(visit.battle, whole_number(form.get("minutes", "").strip() or "0", -1))
        elif form.get("run") == "":
            clock.run(visit.battle, None)
        elif (player := whole_number(form.get("run"), -1)) >= 0:
            clock.run(visit.battle, player)
        else:
            raise Refused("Say whose time is to run.")

    return _carry_out(visit, change)


@require_safe
@battle_view(players_only=True)
def attack_odds(visit: Visit) -> HttpResponse:
    prompt = Position.of(visit.battle).prompt
    if prompt is None or prompt.preview is None or prompt.player not in visit.mine:
        raise Http404
    spend(
        visit.request, ODDS.rate
    )  # Not set aside: `odds.WORK` bounds it, and a player is waiting.
    try:
        context = odds.preview(prompt, commands.answers(prompt, visit.request.GET))
    except RollcallError as fault:
        context = {"fault": str(fault)}
    return visit.page("play/odds", **context)
