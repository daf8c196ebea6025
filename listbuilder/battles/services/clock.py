"""The chess clock. It runs for whomever the game waits for, and never ends a game by itself."""

from django.utils import timezone

from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position
from listbuilder.battles.services.record import Refused, changing

MOST_MINUTES = 600


def spent(battle: Battle, player: int) -> float:
    """A player's seconds, up to this moment."""
    seconds: float = battle.clock_spent[player]
    if battle.clock_since and battle.clock_player == player:
        seconds += (timezone.now() - battle.clock_since).total_seconds()
    return seconds


def _switch(battle: Battle, player: int, *, running: bool) -> None:
    battle.clock_spent = [round(spent(battle, p), 3) for p in range(len(battle.clock_spent))]
    battle.clock_player = player
    battle.clock_since = timezone.now() if running else None


def follow(battle: Battle, position: Position) -> None:
    """After a step, while `changing` the battle."""
    running = battle.clock_since is not None and not position.game.over
    _switch(battle, position.awaited, running=running)


def _check_in_play(battle: Battle) -> None:
    if battle.finished_at:
        raise Refused("The game is over.")


def run(battle: Battle, player: int | None) -> None:
    """Run one player's time until the next command, or with None stop the clock."""
    with changing(battle):
        _check_in_play(battle)
        if not battle.clock_minutes:
            raise Refused("Set the clock first.")
        if player is not None and player >= len(battle.clock_spent):
            raise Refused("There is no such player in this battle.")
        _switch(battle, player or 0, running=player is not None)


def allow(battle: Battle, minutes: int) -> None:
    """Set each player's minutes; time that is spent stays spent. With 0 there is no clock."""
    if not 0 <= minutes <= MOST_MINUTES:
        raise Refused(f"The clock takes from 0 to {MOST_MINUTES} minutes for each player.")
    with changing(battle):
        _check_in_play(battle)
        running = minutes > 0 and (battle.clock_since is not None or not battle.clock_minutes)
        _switch(battle, battle.clock_player, running=running)
        battle.clock_minutes = minutes
