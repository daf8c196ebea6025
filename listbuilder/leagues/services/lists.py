"""Handing in lists: each is judged by its round's limit and the event's data, and copied."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from listbuilder.codices import library
from listbuilder.leagues import house_rules
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import ArmyList, Entry, Event, Player, Round
from listbuilder.leagues.services.log import lock, note
from rules_engine import rulesets
from rules_engine.roster import edits
from rules_engine.roster.document import from_document, to_document
from rules_engine.roster.model import Roster
from rules_engine.roster.relink import relink
from rules_engine.rulesets import Report


def list_round(round_: Round) -> Round | None:
    """The round whose lists are played in this one."""
    return round_.event.rounds.filter(takes_lists=True, number__lte=round_.number).last()


def list_for(entry: Entry, round_: Round) -> ArmyList | None:
    """What a player fields in a round. It may still be hidden: see `EventVisit.may_read`."""
    return entry.lists.filter(round=list_round(round_), is_current=True).first()


def report_for(army: ArmyList, *, title: str = "") -> Report:
    roster = from_document(army.document)
    data = library.game_data(army.revision_id)
    return rulesets.check(replace(roster, name=title or roster.name), data)


def judge(roster: Roster, round_: Round) -> Report:
    """The roster as it would be played in this round, whatever limit and data it was built with."""
    event = round_.event
    data = library.game_data(event.revision_id)
    if roster.system_id != data.id:
        raise Refused(f"That roster is for {roster.system_name}, and this event plays {data.name}.")
    if not roster.forces:
        raise Refused("That roster is empty.")
    roster = house_rules.imposed(relink(roster, data), event.ruleset, event.house_rules)
    if data.points_type:
        roster = edits.set_limit(roster, data.points_type.id, round_.points_limit)
    return rulesets.check(rulesets.ruleset_for(data).start(roster, data), data)


def hand_in(entry: Entry, round_: Round, roster: Roster, *, by: Player) -> ArmyList:
    """An illegal list is taken too, and marked. Once lists are shown, one that stands is final."""
    event = round_.event
    terms, columns = _terms(round_), _columns(judge(roster, round_))
    with transaction.atomic():
        lock(event)
        stored = event.rounds.filter(pk=round_.pk, takes_lists=True).first()
        if stored is None or not event.entries.filter(pk=entry.pk).exists():
            raise Refused("This round takes no list from that player.")
        if _terms(stored) != terms:
            raise Refused("The round's rules changed a moment ago. Hand the list in again.")
        last = entry.lists.filter(round=stored).first()
        if last and last.document == columns["document"]:
            return last
        if last and last.stands and is_closed(stored) and not by.is_organiser:
            raise Refused("Lists for this round are final. Only an organiser can change yours.")
        entry.lists.filter(round=stored).update(is_current=False)
        army = entry.lists.create(
            round=stored,
            version=last.version + 1 if last else 1,
            revision_id=event.revision_id,
            is_late=is_closed(stored),
            **columns,
        )
        whose = "their list" if entry.player_id == by.pk else "the list of $a"
        action = f"handed in version {army.version} of {whose} for round {stored.number}"
        note(event, by, action, entry.player)
    return army


def is_closed(round_: Round) -> bool:
    return round_.lists_are_shown or round_.is_published


@transaction.atomic
def accept(army: ArmyList, reason: str, *, by: Player) -> None:
    """Let an illegal list be played. An empty reason takes the acceptance back."""
    event = army.round.event
    lock(event)
    if not ArmyList.objects.filter(pk=army.pk, is_current=True).update(accepted_because=reason):
        raise Refused("A newer version of that list has been handed in. Look at that one.")
    verb = "accepted" if reason else "no longer accepts"
    action = f"{verb} the list of $a for round {army.round.number}"
    # Organisers who play read the log, and a reason says what is in the list.
    note(event, by, action, army.entry.player, reason=reason if army.round.lists_are_shown else "")


@transaction.atomic
def reveal(round_: Round, *, shown: bool, by: Player) -> None:
    lock(round_.event, even_if_finished=True)
    if Round.objects.filter(pk=round_.pk, lists_revealed=not shown).update(lists_revealed=shown):
        verb = "revealed" if shown else "hid"
        note(round_.event, by, f"{verb} the lists for round {round_.number}")


def judge_again(round_: Round) -> None:
    """After a change of limit or house rules. An acceptance holds only for the verdict it saw."""
    for army in round_.lists.filter(is_current=True):
        before = report_for(army)
        after = judge(before.roster, round_)
        same = errors_in(before) == errors_in(after)
        round_.lists.filter(pk=army.pk).update(
            accepted_because=army.accepted_because if same else "", **_columns(after)
        )


def _terms(round_: Round) -> tuple[object, ...]:
    event: Event = round_.event
    return round_.points_limit, event.revision_id, event.house_rules


def errors_in(report: Report) -> list[str]:
    return [problem.message for problem in report.problems if problem.severity == "error"]


def _columns(report: Report) -> dict[str, Any]:
    roster = report.roster
    return {
        "document": to_document(roster),
        "name": roster.name,
        "faction": roster.forces[0].catalogue_name,
        "points": report.evaluation.points,
        "errors": len(errors_in(report)),
    }
