"""Setting the computer going again."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from listbuilder.battles.access import Visit, battle_view
from listbuilder.battles.services import thinking
from listbuilder.work.rates import Rate, spend

RETRIES = Rate("restarts of the computer", 10)


@require_POST
@battle_view(players_only=True)
def think(visit: Visit) -> HttpResponse:
    spend(visit.request, RETRIES)
    thinking.try_again(visit.battle, passing=visit.request.POST.get("do") == "pass")
    return redirect("battles:screen", visit.key)
