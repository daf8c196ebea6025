"""Results: one player reports, the other confirms or disputes, and an organiser can correct."""

from dataclasses import asdict, dataclass, fields
from string import Template

from django.db import transaction
from django.utils import timezone

from listbuilder.leagues import mail
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Pairing, Player, Round
from listbuilder.leagues.services.log import lock, note
from rules_engine.league.standings import figure

State = Pairing.State
STALE = "This result changed while your page was open. This is how it stands now."


@dataclass(frozen=True)
class Result:
    """`a` and `b` are the pairing's sides. `forfeit` is "a", "b" or "both"; `winner` "a" or "b"."""

    score_a: float | None = None
    score_b: float | None = None
    kills_a: float | None = None
    kills_b: float | None = None
    forfeit: str = ""
    winner: str = ""

    @property
    def is_complete(self) -> bool:
        return bool(self.forfeit or self.winner) or None not in (self.score_a, self.score_b)

    @property
    def words(self) -> str:
        """With $a and $b for the players."""
        if self.forfeit:
            return (
                f"$a v $b, forfeited by {'both' if self.forfeit == 'both' else '$' + self.forfeit}"
            )
        scored = None not in (self.score_a, self.score_b)
        words = f"$a {figure(self.score_a)}–{figure(self.score_b)} $b" if scored else "$a v $b"
        if self.kills_a or self.kills_b:
            words += f" (kill points {figure(self.kills_a or 0)}–{figure(self.kills_b or 0)})"
        return f"{words}, won by ${self.winner}" if self.winner else words


def of(game: Pairing) -> Result:
    return Result(**{field.name: getattr(game, field.name) for field in fields(Result)})


def in_words(game: Pairing) -> str:
    return Template(of(game).words).safe_substitute(a=game.a, b=game.b)


@transaction.atomic
def report(game: Pairing, result: Result, *, by: Player | None = None) -> None:
    """Send a result for confirmation. With no `by` it is a battle's, and either player confirms.

    The same report twice changes nothing. The opponent's own report confirms it or disputes it.
    """
    hold(game)
    if by and not plays(game, by):
        raise Refused("Only the two players can report this game.")
    if not result.is_complete:
        raise Refused("A result needs both scores, or a winner, or a forfeit.")
    same = game.has_result and of(game) == result
    answers = by is not None and game.state == State.REPORTED and game.reported_by != by
    if same and answers:
        _confirm(game, by)
    elif same and game.state != State.DISPUTED:
        return
    elif game.is_confirmed:
        raise Refused("This result is confirmed. An organiser can correct it.")
    elif answers:
        _dispute(game, by, f"reported {result.words}, which disputes the other report")
    else:
        _write(game, State.REPORTED, result, reported_by=by)
        log(game, by, f"reported {result.words}")
        text = f"{by or 'Your battle'} reported {in_words(game)}. Please confirm or dispute it."
        mail.result(game, "a result to confirm", text, by=by)


@transaction.atomic
def confirm(game: Pairing, seen_version: int, *, by: Player) -> None:
    hold(game)
    if game.is_confirmed and game.version == seen_version + 1:
        return
    if game.version != seen_version:
        raise Refused(STALE)
    if not may_answer(game, by):
        raise Refused("A reported result is confirmed by the other player or an organiser.")
    _confirm(game, by)


@transaction.atomic
def dispute(game: Pairing, seen_version: int, reason: str, *, by: Player) -> None:
    hold(game)
    if game.version != seen_version:
        raise Refused(STALE)
    if game.state != State.REPORTED or not plays(game, by) or game.reported_by == by:
        raise Refused("Only the other player can dispute a result, until it is confirmed.")
    _dispute(game, by, f"disputed {of(game).words}", reason)


@transaction.atomic
def correct(
    game: Pairing, seen_version: int, result: Result | None, *, by: Player, reason: str = ""
) -> None:
    """An organiser's word, which needs no confirming. None clears the result."""
    hold(game)
    if not by.is_organiser:
        raise Refused("Only an organiser can correct a result.")
    if result and not result.is_complete:
        raise Refused("A result needs both scores, or a winner, or a forfeit.")
    if (game.is_confirmed and of(game) == result) if result else not game.has_result:
        return
    if game.version != seen_version:
        raise Refused(STALE)
    if result is None:
        action = f"cleared the result {of(game).words}"
    elif game.has_result and of(game) != result:
        action = f"corrected {of(game).words} to {result.words}"
    else:
        action = f"entered {result.words}"
    _write(game, State.CONFIRMED if result else State.OPEN, result or Result(), reported_by=None)
    log(game, by, action, reason)
    text = f"{by} recorded {in_words(game)}." if result else f"{by} cleared the result of {game}."
    mail.result(game, "your result", f"{text} {reason}".strip(), by=by)


@transaction.atomic
def confirm_reported(round_: Round, *, by: Player) -> int:
    """Confirm all that nobody has disputed, and say how many."""
    lock(round_.event)
    waiting = round_.pairings.filter(state=State.REPORTED, round__state=Round.State.PUBLISHED)
    games = list(waiting.select_related("a__player", "b__player"))
    for game in games:
        _confirm(game, by)
    return len(games)


def plays(game: Pairing, player: Player | None) -> bool:
    return player is not None and any(side.player_id == player.pk for side in game.sides)


def may_answer(game: Pairing, player: Player | None) -> bool:
    """Whether they can confirm the result as it was reported."""
    if player is None or game.state not in (State.REPORTED, State.DISPUTED):
        return False
    return player.is_organiser or (plays(game, player) and game.reported_by_id != player.pk)


def hold(game: Pairing) -> None:
    """Lock the event and bring `game` up to date."""
    lock(game.round.event)
    live = Pairing.objects.filter(round__state=Round.State.PUBLISHED, b__isnull=False)
    columns = [field.name for field in fields(Result)]
    try:
        game.refresh_from_db(
            fields=[*columns, "state", "reported_by", "played_at", "version"], from_queryset=live
        )
    except Pairing.DoesNotExist:
        raise Refused("That game is not one to be played in a published round.") from None


def log(game: Pairing, by: Player | None, action: str, reason: str = "") -> None:
    players = (side.player for side in game.sides)
    action = f"{action} in round {game.round.number}"
    note(game.round.event, by, action, *players, pairing=game, reason=reason)


def _confirm(game: Pairing, by: Player | None) -> None:
    _write(game, State.CONFIRMED, of(game), reported_by=game.reported_by)
    log(game, by, f"confirmed {of(game).words}")
    mail.result(game, "result confirmed", f"{by} confirmed {in_words(game)}.", by=by)


def _dispute(game: Pairing, by: Player | None, action: str, reason: str = "") -> None:
    _write(game, State.DISPUTED, of(game), reported_by=game.reported_by)
    log(game, by, action, reason)
    text = f"{by} disputes {in_words(game)}. {reason}".strip()
    mail.result(game, "a result is disputed", text, by=by)


def _write(game: Pairing, state: str, result: Result, *, reported_by: Player | None) -> None:
    for name, value in asdict(result).items():
        setattr(game, name, value)
    game.state, game.reported_by, game.version = state, reported_by, game.version + 1
    game.played_at = None if state == State.OPEN else game.played_at or timezone.now()
    game.save()
