"""What the map asks while a player makes up their mind. Nothing here changes the battle."""

from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from listbuilder.battles import commands
from listbuilder.battles.access import Visit, battle_view, whole_number
from listbuilder.battles.position import Position
from listbuilder.battles.screen import forces, table
from listbuilder.battles.services.record import StaleBattle
from listbuilder.work.rates import Rate, spend
from rules_engine.battle.commands import Act
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.errors import RollcallError

LOOKS = Rate("looks at the table", 1200)
"""A page asks at most ten times a second, and only while something is dragged."""
_TEXT = "text/plain; charset=utf-8"


def _measured(visit: Visit) -> Position:
    position = Position.of(visit.battle)
    if position.game.table.by_hand:
        raise Http404
    spend(visit.request, LOOKS)
    return position


@require_POST
@battle_view(players_only=True)
def sketch(visit: Visit) -> HttpResponse:
    """Takes the form that would be sent as a command, and says what it would do."""
    form, player, position = visit.request.POST, visit.player(), _measured(visit)
    if whole_number(form.get("seen")) != visit.battle.last_step:
        return HttpResponse(str(StaleBattle()), _TEXT, status=409)
    try:
        command = commands.read(visit, position) if "call" in form else None
        asking = table.rehearse(position, command) if isinstance(command, Act) else position
        prompt = asking.prompt if asking else None
        if not (asking and prompt and prompt.player == player):
            raise RefusedCommand(table.NOTHING_TO_TRY)
        answers, otherwise = (
            commands.answers(prompt, form),
            commands.order(form.get("otherwise", "")),
        )
        return JsonResponse(table.sketch(asking, answers, form.get("held", ""), otherwise))
    except RollcallError as refusal:
        return HttpResponse(str(refusal).encode(errors="replace"), _TEXT, status=422)


@require_safe
@battle_view()
def outlook(visit: Visit, unit_id: str) -> HttpResponse:
    """Whom a unit sees from where it stands, which anybody at the table could tell."""
    position = _measured(visit)
    if not forces.takes_part(position.game, unit_id):
        raise Http404
    return JsonResponse(table.outlook(position, unit_id))
