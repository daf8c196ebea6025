"""What opens over the play screen: a unit, a player, undo, the clock, sharing and the menu."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from listbuilder.accounts.guests import current_owner
from listbuilder.battles import sharing
from listbuilder.battles.access import Visit, battle_view
from listbuilder.battles.position import Position
from listbuilder.battles.screen import cards, forces, play
from listbuilder.battles.services import playing, seating
from rules_engine.battle import state as keys


def _speaker(visit: Visit, position: Position) -> int | None:
    """In whose name the visitor speaks; None if they can change nothing."""
    if not visit.mine or position.game.over:
        return None
    return position.awaited if position.awaited in visit.mine else visit.mine[0]


def _adjuster(visit: Visit, position: Position) -> int | None:
    """In whose name a change by hand is logged. A table that measures takes none."""
    return _speaker(visit, position) if position.game.table.by_hand else None


@require_safe
@battle_view()
def unit(visit: Visit, unit_id: str) -> HttpResponse:
    position = Position.of(visit.battle)
    game = position.game
    if not forces.takes_part(game, unit_id):
        raise Http404
    states, place = game.get(keys.CONDITIONS, unit_id), game.get(keys.PLACE, unit_id)
    return visit.page(
        "sheets/unit",
        piece=game.piece(unit_id),
        row=forces.unit_row(game, unit_id),
        speaker=_adjuster(visit, position),
        dials=cards.dials(game, unit_id),
        conditions=list(dict.fromkeys((*game.rules.conditions, *states))),
        states=states,
        place=place,
        places=({place: place.capitalize()} | forces.PLACES).items(),
        **cards.card(game, unit_id),
    )


@require_safe
@battle_view()
def player(visit: Visit, number: int) -> HttpResponse:
    position = Position.of(visit.battle)
    game = position.game
    if number not in game.players:
        raise Http404
    force = forces.forces(game)[number]
    dials = [cards.Dial("victory_points", "Victory points", force.victory_points, 9_999)]
    if game.rules.resource_name:
        dials.append(cards.Dial("resource", game.rules.resource_name, force.resource, 9_999))
    return visit.page(
        "sheets/player",
        force=force,
        rules=game.rules,
        scored=game.get(keys.SCORE, number),
        speaker=_adjuster(visit, position),
        dials=dials,
    )


@require_safe
@battle_view(players_only=True)
def undo(visit: Visit) -> HttpResponse:
    offered = [(each, play.undoer(visit, each)) for each in playing.undos(visit.battle)]
    return visit.page("sheets/undo", undos=[(u, p, u.needs_consent(p)) for u, p in offered])


@require_safe
@battle_view(players_only=True)
def clock(visit: Visit) -> HttpResponse:
    return visit.page("sheets/clock")


@require_safe
@battle_view()
def menu(visit: Visit) -> HttpResponse:
    position = Position.of(visit.battle)
    missions = position.game.rules.missions
    return visit.page(
        "sheets/menu",
        mission=next((each for each in missions if each.key == visit.battle.mission), None),
        speaker=_speaker(visit, position),
        seats=[visit.battle.players[number] for number in visit.mine],
        may_delete=visit.mine and seating.may_delete(visit.battle, current_owner(visit.request)),
    )


@require_safe
@battle_view()
def watch_link(visit: Visit) -> HttpResponse:
    link = sharing.link(visit.request, "battles:battle", visit.battle.watch_key)
    return visit.page("sheets/link", link=link)


@require_POST
@battle_view(players_only=True)
def hand_over(visit: Visit) -> HttpResponse:
    seat = visit.battle.players[visit.player()]
    seating.offer(seat)
    if not seat.invitation:
        raise Http404
    link = sharing.link(visit.request, "battles:join", seat.invitation)
    return visit.page("sheets/link", link=link, seat=seat)
