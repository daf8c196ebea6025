"""The pages where a member or a guest downloads their data, or deletes it."""

import tempfile

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.accounts import departure, export, forms
from listbuilder.accounts.access import owner_required
from listbuilder.accounts.guests import ensure_owner
from listbuilder.work import rates
from listbuilder.work.costly import Kind, costly
from listbuilder.work.lanes import Lane

DOWNLOAD = Kind(
    "Gathering your data",
    Lane(niceness=15, warm_seconds=5),
    600,
    rates.Rate("downloads of your data", 5, 3600),
    "Export your rosters from their own pages.",
)
GUESSES = rates.Rate("tries at deleting an account", 5, 900)


@require_safe
@owner_required
def data(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/data.html")


@costly(DOWNLOAD, ["POST"])
@never_cache
@require_POST
@owner_required
def download(request: HttpRequest) -> HttpResponseBase:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    export.write(ensure_owner(request), file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"rollcall-{timezone.localdate()}.zip")


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@owner_required
def delete(request: HttpRequest) -> HttpResponse:
    user = ensure_owner(request)
    form = forms.DeleteForm(user, request.POST if request.method == "POST" else None)
    if form.is_bound:
        rates.spend(request, GUESSES)
    if form.is_valid():
        try:
            departure.delete_account(user)
        except departure.LastAdministrator:
            pass  # The page says so.
        else:
            logout(request)
            messages.success(request, f"Your {'data' if user.is_guest else 'account'} is deleted.")
            response = redirect("home")
            response["Clear-Site-Data"] = '"storage"'  # Rosters that were kept for offline use.
            return response
    context = {
        "form": form,
        "is_last_administrator": departure.is_last_administrator(user),
        "handovers": departure.handovers(user),
    }
    return render(request, "accounts/delete.html", context)
