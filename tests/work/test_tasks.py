"""Background tasks: the ledger in the database, and a worker with real helper processes."""

import os
import time
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import OperationalError
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from listbuilder.codices import jobs
from listbuilder.codices.models import Job
from listbuilder.work import housekeeping, ledger
from listbuilder.work.models import Heartbeat, Turn
from listbuilder.work.tasks import QUEUES, UNEXPECTED, background
from listbuilder.work.worker import NO_DATABASE, Worker
from rules_engine.errors import UnreadableInput
from tests.codices import data

pytestmark = pytest.mark.django_db

FAULTS = {"bug": KeyError("secret"), "input": UnreadableInput("Bad."), "full": OperationalError()}


def note(words, diary, *_):
    with open(diary, "a") as file:
        print(words, file=file)


@background(queue="play", seconds=60, attempts=2, on_failure=note)
def scripted(diary, *attempts):
    """Each attempt does the next of what is listed."""
    step = attempts[len(Path(diary).read_text().splitlines())]
    note(step, diary)
    if step == "die":
        os._exit(1)
    if step in FAULTS:
        raise FAULTS[step]


@background(queue="play", seconds=0.2, on_failure=note)
def endless(diary):
    time.sleep(600)


@pytest.fixture(autouse=True)
def queue(settings):
    settings.TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}


@pytest.fixture
def diary(tmp_path):
    (tmp_path / "diary").touch()
    return tmp_path / "diary"


def status():
    return DBTaskResult.objects.get().status


def falls_silent(worker):
    Heartbeat.objects.filter(worker=worker).update(heard_at=timezone.now() - timedelta(minutes=1))


def test_a_worker_sees_each_task_through_or_says_why_not(transactional_db, tmp_path):
    stories = {
        ("work",): [],
        ("die", "work"): [],
        ("full", "work"): [],
        ("die", "die"): [ledger.INTERRUPTED],
        ("full", "full"): [NO_DATABASE],
        ("bug",): [UNEXPECTED],
        ("input",): ["Bad."],
    }
    for attempts in stories:
        (tmp_path / " ".join(attempts)).touch()
        scripted.enqueue(str(tmp_path / " ".join(attempts)), *attempts)
    endless.enqueue(str(tmp_path / "endless"))

    Worker(["play"]).run(until_idle=True)

    for attempts, told in stories.items():
        assert (tmp_path / " ".join(attempts)).read_text().splitlines() == [*attempts, *told]
    assert (tmp_path / "endless").read_text() == "It was stopped at the time limit of 1 second.\n"
    assert not DBTaskResult.objects.filter(queue_name="play", finished_at=None).exists()
    assert not ledger.has_worker()


def test_a_task_is_one_workers_until_that_worker_falls_silent(diary):
    scripted.enqueue(str(diary))
    ledger.beat("first")
    assert ledger.claim("first", ["errands"]) is None
    held = ledger.claim("first", QUEUES)
    ledger.recover("second", [])
    assert ledger.claim("second", QUEUES) is None

    falls_silent("first")
    ledger.recover("second", [])
    taken = ledger.claim("second", QUEUES)
    assert (ledger.finish(held, "Too late."), ledger.finish(taken)) == (False, True)
    assert (status(), diary.read_text()) == ("SUCCESSFUL", "")


def test_a_worker_that_is_asked_to_stop_uses_up_no_attempt(diary):
    scripted.enqueue(str(diary))
    for _ in range(3):
        ledger.hand_back(ledger.claim("worker", QUEUES))
    assert (status(), diary.read_text()) == ("READY", "")


def start_import():
    return jobs.start(Job.Kind.UPLOAD, "game.zip", [("game.zip", data.zipped(data.game()))])


def test_an_import_that_keeps_losing_its_worker_says_so_on_its_page(client, administrator):
    page = f"/data/import/{start_import().pk}/"
    client.force_login(administrator)
    for _ in range(3):
        assert "<progress" in client.get(page).text
        ledger.claim("doomed", QUEUES)
        ledger.recover("survivor", [])
    assert "It was interrupted" in client.get(page).text
    assert (status(), Job.objects.get().uploads.count()) == ("FAILED", 0)


def test_an_import_whose_task_is_gone_says_so_but_one_that_waits_does_not():
    restored = start_import()
    DBTaskResult.objects.all().delete()
    start_import()
    Job.objects.update(heard_at=timezone.now() - timedelta(hours=1))
    jobs.fail_interrupted()
    assert list(Job.objects.filter(state=Job.State.FAILED)) == [restored]


def test_a_chore_is_started_once_each_time_that_it_is_due():
    def started():
        housekeeping.start_those_due()
        rows = DBTaskResult.objects.values_list("args_kwargs", flat=True)
        return sum(row["args"] == ["listbuilder.accounts.chores.expire_guests"] for row in rows)

    assert (started(), started()) == (1, 1)
    Turn.objects.update(due_at=timezone.now())
    assert (started(), started()) == (2, 2)
