"""The administrator's pages: adding game data, watching it arrive, and choosing a revision."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from listbuilder.accounts.access import admin_required
from listbuilder.codices import importing, jobs
from listbuilder.codices.feeds import COMMUNITY
from listbuilder.codices.forms import AddressForm, UploadForm
from listbuilder.codices.models import Feed, Job, Revision
from listbuilder.work.costly import GAME_DATA
from listbuilder.work.rates import spend

RECENT_JOBS = 8


@admin_required
def add_data(request: HttpRequest) -> HttpResponse:
    upload, address = UploadForm(), AddressForm()
    if request.method == "POST":
        spend(request, GAME_DATA)
    if "address" in request.POST:
        address = AddressForm(request.POST)
        if address.is_valid():
            return redirect(jobs.start(Job.Kind.DOWNLOAD, address.cleaned_data["address"]))
    elif request.method == "POST":
        upload = UploadForm(request.POST, request.FILES)
        if upload.is_valid():
            return redirect(jobs.start(Job.Kind.UPLOAD, upload.subject(), upload.contents()))
    jobs.fail_interrupted()
    feeds = list(Feed.objects.all())
    followed = {feed.url.lower() for feed in feeds}
    context = {
        "upload": upload,
        "address": address,
        "feeds": feeds,
        "community": [each for each in COMMUNITY if each.url.lower() not in followed],
        "jobs": Job.objects.all()[:RECENT_JOBS],
    }
    return render(request, "codices/add.html", context)


@admin_required
@require_POST
def check_for_updates(request: HttpRequest) -> HttpResponse:
    spend(request, GAME_DATA)
    return redirect(jobs.start(Job.Kind.CHECK))


@admin_required
@require_safe
def job(request: HttpRequest, job_id: int) -> HttpResponse:
    jobs.fail_interrupted()
    found = get_object_or_404(Job, pk=job_id)
    updates = [feed for feed in Feed.objects.all() if feed.has_update]
    template = "codices/job.html#status" if "HX-Request" in request.headers else "codices/job.html"
    return render(request, template, {"job": found, "updates": updates})


@admin_required
@require_POST
def use_revision(request: HttpRequest, digest: str) -> HttpResponse:
    revision = get_object_or_404(Revision.objects.visible_to(None), pk=digest)
    importing.make_current(revision)
    messages.success(request, f"New rosters now start on revision {revision}.")
    return redirect(revision.system)
