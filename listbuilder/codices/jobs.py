"""Imports and update checks as background tasks, with progress that a page can read."""

import time
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django_tasks import task

from listbuilder.codices import feeds
from listbuilder.codices.files import NamedFile
from listbuilder.codices.importing import import_files
from listbuilder.codices.models import Job, Upload
from listbuilder.codices.progress import Progress
from rules_engine.errors import RollcallError

REPORT_EVERY_SECONDS = 0.25
SILENT_FOR_TOO_LONG = timedelta(minutes=5)


@transaction.atomic
def start(kind: Job.Kind, subject: str = "", files: Iterable[NamedFile] = ()) -> Job:
    job = Job.objects.create(kind=kind, subject=subject, message="Waiting to start")
    for name, content in files:
        job.uploads.create(name=name, content=content)
    run.enqueue(job.pk)
    return job


@task()
def run(job_id: int) -> None:
    job = Job.objects.get(pk=job_id)
    try:
        _finish(job, Job.State.DONE, "\n".join(_work(job, _reporter(job))))
    except RollcallError as fault:
        _finish(job, Job.State.FAILED, str(fault))
    except BaseException:
        _finish(job, Job.State.FAILED, "It stopped unexpectedly. The server's log says why.")
        raise


def fail_interrupted() -> None:
    """Say so of jobs whose worker was stopped in the middle."""
    silent = Job.objects.filter(
        state=Job.State.RUNNING, heard_at__lt=timezone.now() - SILENT_FOR_TOO_LONG
    )
    for job in silent:
        _finish(job, Job.State.FAILED, "It was interrupted, perhaps by a restart. Try it again.")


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
