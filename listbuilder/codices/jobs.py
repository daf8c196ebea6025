"""Imports and update checks as background tasks, with progress that a page can read."""

import time
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from listbuilder.codices import feeds
from listbuilder.codices.files import NamedFile
from listbuilder.codices.importing import import_files
from listbuilder.codices.models import Job, Upload
from listbuilder.codices.progress import Progress
from listbuilder.work import ledger
from listbuilder.work.tasks import background

REPORT_EVERY_SECONDS = 0.25
SILENT_FOR_TOO_LONG = timedelta(minutes=1)
TIME_LIMIT_SECONDS = 30 * 60
UNFINISHED = (Job.State.WAITING, Job.State.RUNNING)


@transaction.atomic
def start(kind: Job.Kind, subject: str = "", files: Iterable[NamedFile] = ()) -> Job:
    job = Job.objects.create(kind=kind, subject=subject, message="Waiting to start")
    for name, content in files:
        job.uploads.create(name=name, content=content)
    run.enqueue(job.pk)
    return job


def _fail(message: str, job_id: int) -> None:
    for job in Job.objects.filter(pk=job_id, state__in=UNFINISHED):
        _finish(job, Job.State.FAILED, message)


@background(seconds=TIME_LIMIT_SECONDS, on_failure=_fail)
def run(job_id: int) -> None:
    """An import is stored in one transaction and named by its content, so it can be repeated."""
    for job in Job.objects.filter(pk=job_id, state__in=UNFINISHED):
        _finish(job, Job.State.DONE, "\n".join(_work(job, _reporter(job))))


def fail_interrupted() -> None:
    """Say so of jobs that have lost their task, as those in a restored backup have."""
    long_ago = timezone.now() - SILENT_FOR_TOO_LONG
    for job in Job.objects.filter(state__in=UNFINISHED, heard_at__lt=long_ago):
        if not ledger.is_pending(run, job.pk):
            _fail(ledger.INTERRUPTED, job.pk)


def _work(job: Job, progress: Progress) -> list[str]:
    if job.kind == Job.Kind.CHECK:
        return feeds.check_for_updates(progress)
    if job.kind == Job.Kind.DOWNLOAD:
        imported = feeds.import_address(job.subject, progress)
    else:
        files = ((upload.name, bytes(upload.content)) for upload in job.uploads.all())
        imported = import_files(files, origin=job.subject, progress=progress)
    job.revisions.set(each.revision for each in imported)
    return [str(each) for each in imported]


def _reporter(job: Job) -> Progress:
    due = 0.0

    def report(step: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            job.state, job.message, job.steps_done, job.steps = Job.State.RUNNING, step, done, total
            job.save()
            due = time.monotonic() + REPORT_EVERY_SECONDS

    return report


@transaction.atomic
def _finish(job: Job, state: Job.State, message: str) -> None:
    job.state, job.message = state, message
    job.save()
    Upload.objects.filter(job=job).delete()
