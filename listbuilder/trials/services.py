"""Starting, stopping and resuming a test."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from listbuilder.accounts.models import User
from listbuilder.rosters import services as rosters
from listbuilder.rosters.models import Roster
from listbuilder.trials import playing
from listbuilder.trials.models import Trial
from listbuilder.work import ledger
from rules_engine.battle import documents
from rules_engine.battle.setup import Setup
from rules_engine.errors import RollcallError
from rules_engine.rulesets import Report

KEPT = 20
"""For each roster. Starting one more drops the oldest."""
MOST_MODELS = 500
"""In either army."""


class Refused(RollcallError):
    """A test cannot be run."""


@dataclass(frozen=True)
class Plan:
    opponent: Report
    mission: str
    games: int


def running_for(owner_id: int) -> QuerySet[Trial]:
    running = Trial.objects.filter(roster__owner=owner_id, state=Trial.State.RUNNING)
    return running.filter(roster__deleted_at=None).defer("setup", "results")


def start(record: Roster, plan: Plan) -> Trial:
    setup = _setup((rosters.report_for(record), plan.opponent), plan.mission)
    with transaction.atomic():
        _take_turn(record)
        trial = record.trials.create(
            roster_version=record.version,
            opponent=plan.opponent.roster.name,
            setup=documents.dump_setup(setup),
            games=plan.games,
        )
        record.trials.filter(
            pk__in=list(record.trials.values_list("pk", flat=True)[KEPT:])
        ).delete()
        playing.play.enqueue(str(trial.pk))
    return trial


def _setup(reports: tuple[Report, Report], mission: str) -> Setup:
    ruleset = reports[0].ruleset
    armies = tuple(ruleset.army(each, n, f"Player {n + 1}") for n, each in enumerate(reports))
    for report, army in zip(reports, armies, strict=True):
        if not report.units:
            raise Refused(f"{army.name} has no units.")
        if sum(piece.side.count for piece in army.pieces) > MOST_MODELS:
            raise Refused(f"{army.name} is over the limit of {MOST_MODELS} models for a test.")
    limits = (r.evaluation.points_limit or a.points for r, a in zip(reports, armies, strict=True))
    return Setup(ruleset.key, armies, max(limits), mission)


def _take_turn(record: Roster) -> None:
    User.objects.select_for_update(no_key=True).filter(pk=record.owner_id).first()
    if running_for(record.owner_id).exists():
        raise Refused("You can run one test at a time. Wait for the other, or stop it.")


def stop(trial: Trial) -> None:
    """The games that were finished still count."""
    running = Trial.objects.filter(pk=trial.pk, state=Trial.State.RUNNING)
    running.update(state=Trial.State.STOPPED, runner="", updated_at=timezone.now())


@transaction.atomic
def resume(trial: Trial) -> None:
    """After a failure it goes on to the next game, since the same one would fail again."""
    halted = Trial.objects.filter(pk=trial.pk, state=trial.state)
    if trial.state in (Trial.State.STOPPED, Trial.State.FAILED):
        _take_turn(trial.roster)
        skipped = F("skipped") + int(trial.state == Trial.State.FAILED)
        now = timezone.now()
        if halted.update(state=Trial.State.RUNNING, fault="", skipped=skipped, updated_at=now):
            playing.play.enqueue(str(trial.pk))


def resume_lost() -> None:
    """Give a task to each running test that has none, as after a backup is restored."""
    for key in Trial.objects.filter(state=Trial.State.RUNNING).values_list("pk", flat=True):
        if not ledger.is_pending(playing.play, str(key)):
            playing.play.enqueue(str(key))
