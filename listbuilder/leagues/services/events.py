"""Planning an event, changing its settings and schedule, and finishing it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from listbuilder.codices import library
from listbuilder.codices.models import Revision
from listbuilder.leagues import house_rules, scoring
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import ArmyList, Club, Event, Pairing, Player, Round
from listbuilder.leagues.services import entries, lists
from listbuilder.leagues.services.log import lock, note
from rules_engine.league.escalation import Escalation
from rules_engine.league.scoring import Scoring
from rules_engine.rulesets import ruleset_for

MOST_ROUNDS = 100


@dataclass(frozen=True)
class Plan:
    """What a new event's rounds are made from. Each can be changed afterwards."""

    rounds: int = 3
    points: Escalation | None = None
    starts_at: datetime | None = None
    gap: timedelta = timedelta(weeks=1)
    takes_lists: bool = True
    missions: tuple[str, ...] = ()
    """Played in turn."""

    def schedule(self, event: Event) -> Iterator[Round]:
        before = None
        for n in range(self.rounds):
            limit = self.points.limit(n + 1) if self.points else None
            # In the club's zone, so that a weekly game keeps its hour when the clocks change.
            start = self.starts_at and self.starts_at.astimezone(event.club.zone) + n * self.gap
            takes_lists = self.takes_lists and (n == 0 or limit != before)
            yield Round(
                event=event,
                number=n + 1,
                points_limit=limit,
                mission=self.missions[n % len(self.missions)] if self.missions else "",
                starts_at=start,
                takes_lists=takes_lists,
                lists_due=start if takes_lists and start and start > timezone.now() else None,
            )
            before = limit


@transaction.atomic
def create(club: Club, plan: Plan, *, by: Player | None, **settings: Any) -> Event:
    """`settings` are an event's fields, with `scoring` as the engine's value."""
    event = Event.objects.create(club=club, **_columns({"scoring": Scoring(), **settings}))
    Round.objects.bulk_create(plan.schedule(event))
    note(event, by, "planned the event")
    return event


@transaction.atomic
def change(event: Event, *, by: Player, **settings: Any) -> None:
    lock(event)
    columns = _columns({"revision": event.revision, "house_rules": event.house_rules, **settings})
    changed = {name: value for name, value in columns.items() if getattr(event, name) != value}
    if "format" in changed and has_begun(event):
        raise Refused("The format is fixed once a round has been paired.")
    if "revision" in changed and has_lists(event):
        raise Refused("The game data is fixed once a list has been handed in.")
    if not changed:
        return
    for name, value in changed.items():
        setattr(event, name, value)
    event.save(update_fields=changed)
    note(event, by, f"changed the settings: {_in_words(changed)}")
    if "house_rules" in changed:
        for round_ in event.rounds.all():
            lists.judge_again(round_)
    entries.fill_places(event)


def has_begun(event: Event) -> bool:
    return event.rounds.exclude(state=Round.State.PLANNED).exists()


def has_lists(event: Event) -> bool:
    return ArmyList.objects.filter(round__event=event).exists()


@transaction.atomic
def reschedule(event: Event, changes: Mapping[int, Mapping[str, Any]], *, by: Player) -> None:
    """`changes` are fields by round number. Where lists are taken, a new limit takes new ones."""
    lock(event)
    before: Round | None = None
    taking = False
    for round_ in event.rounds.all():
        wanted = dict(changes.get(round_.number, {}))
        limit = wanted.get("points_limit", round_.points_limit)
        if round_.lists.exists() or (taking and before and limit != before.points_limit):
            wanted["takes_lists"] = True
        changed = {name: value for name, value in wanted.items() if getattr(round_, name) != value}
        for name, value in changed.items():
            setattr(round_, name, value)
        if changed:
            round_.save(update_fields=changed)
            note(event, by, f"changed round {round_.number}: {_in_words(changed)}")
        if "points_limit" in changed:
            lists.judge_again(round_)
        before, taking = round_, taking or round_.takes_lists


@transaction.atomic
def add_round(event: Event, number: int, *, by: Player | None) -> Round:
    """Round `number`, which is made like the one before it if it is the next to be missing."""
    lock(event)
    if found := event.rounds.filter(number=number).first():
        return found
    last = event.rounds.last()
    if number != (last.number if last else 0) + 1:
        raise Refused("The schedule has changed. This is how it stands now.")
    if number > MOST_ROUNDS:
        raise Refused(f"An event has at most {MOST_ROUNDS} rounds.")
    note(event, by, f"added round {number}")
    return event.rounds.create(number=number, points_limit=last.points_limit if last else None)


@transaction.atomic
def remove_round(event: Event, number: int, *, by: Player) -> None:
    lock(event)
    last = event.rounds.last()
    if last is None or last.number != number:
        return
    if number == 1 or not last.is_planned or last.lists.exists():
        raise Refused("The first round stays, and so does one with pairings or lists.")
    last.delete()
    note(event, by, f"removed round {number}")


@transaction.atomic
def finish(event: Event, *, by: Player | None) -> None:
    lock(event, even_if_finished=True)
    if event.finished_at:
        return
    if event.rounds.filter(state=Round.State.PREVIEW).exists():
        raise Refused("Publish or discard the round in preview first.")
    if Pairing.objects.filter(round__event=event).exclude(state=Pairing.State.CONFIRMED).exists():
        raise Refused("Every game needs a confirmed result or a forfeit first.")
    event.finished_at = timezone.now()
    event.save(update_fields=["finished_at"])
    note(event, by, "finished the event")


@transaction.atomic
def reopen(event: Event, *, by: Player) -> None:
    lock(event, even_if_finished=True)
    if event.finished_at:
        event.finished_at = None
        event.save(update_fields=["finished_at"])
        note(event, by, "reopened the event")


@transaction.atomic
def delete(event: Event, *, by: Player) -> None:
    lock(event, even_if_finished=True)
    note(event.club, by, "deleted an event", reason=event.name)
    event.delete()


def _columns(settings: dict[str, Any]) -> dict[str, Any]:
    revision: Revision = settings["revision"]
    ruleset = ruleset_for(library.game_data(revision)).key
    asked = settings.get("house_rules", {})
    switches = {key: asked.get(key, on) for key, on in house_rules.defaults(ruleset).items()}
    columns = settings | {"ruleset": ruleset, "house_rules": switches}
    if "scoring" in settings:
        columns["scoring"] = scoring.to_document(settings["scoring"])
    return columns


def _in_words(changed: Mapping[str, Any]) -> str:
    def one(name: str, value: Any) -> str:
        if isinstance(value, bool):
            return f"{name} {'on' if value else 'off'}"
        return f"{name} {value}" if isinstance(value, int) else name

    return ", ".join(one(name.replace("_", " "), value) for name, value in changed.items())
