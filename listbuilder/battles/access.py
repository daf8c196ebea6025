"""Who may see a battle: its players at one address, and its watchers at another."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control

from listbuilder.accounts.guests import current_owner
from listbuilder.battles.models import Battle


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    battle: Battle
    key: str
    """The key that the visitor came by, which every link on the page uses."""
    mine: tuple[int, ...]
    """The players that the visitor plays; none for a watcher."""

    def player(self) -> int:
        """The player that a form speaks for."""
        named = self.request.POST.get("player", "")
        player = next((p for p in self.mine if named in ("", str(p))), None)
        if player is None:
            raise PermissionDenied("You do not play that side.")
        return player

    def page(self, template: str, **context: Any) -> HttpResponse:
        shared = {"battle": self.battle, "key": self.key, "mine": self.mine}
        return render(self.request, f"battles/{template}.html", shared | context)


def whole_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else default


View = Callable[Concatenate[Visit, ...], HttpResponse]


def battle_view(
    *, players_only: bool = False, begun: bool = True
) -> Callable[[View], Callable[..., HttpResponse]]:
    """To anyone with neither a seat nor the watching link, a battle does not exist."""

    def decorate(view: View) -> Callable[..., HttpResponse]:
        @wraps(view)
        def checked(request: HttpRequest, key: str, **arguments: Any) -> HttpResponse:
            battle = get_object_or_404(
                Battle.objects.defer("setup", "layout"), Q(key=key) | Q(watch_key=key)
            )
            user = current_owner(request) if key == battle.key else None
            mine = tuple(seat.number for seat in battle.players if user and seat.user_id == user.pk)
            if (key == battle.key and not mine) or (begun and not battle.has_begun):
                raise Http404
            if players_only and not mine:
                raise PermissionDenied("Only the players can do that.")
            response = view(Visit(request, battle, key, mine), **arguments)
            patch_cache_control(response, private=True, no_store=True)
            return response

        return checked

    return decorate
