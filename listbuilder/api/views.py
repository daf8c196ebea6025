"""The account page where tokens are made and revoked, and the page that describes the API."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.accounts.access import current_member, member_required
from listbuilder.accounts.models import User
from listbuilder.api import tokens
from listbuilder.api.models import NAME_LENGTH, Token


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        help_text="What will use it, such as “Club bot”.",
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )
    may_write = forms.BooleanField(label="It may add, change and delete my rosters", required=False)

    def __init__(self, data: Any, owner: User) -> None:
        super().__init__(data)
        self.existing = list(Token.objects.filter(owner=owner))

    def clean_name(self) -> str:
        """Names differ, so that reloading the page that shows a token makes no second one."""
        name: str = self.cleaned_data["name"]
        if any(token.name.casefold() == name.casefold() for token in self.existing):
            raise forms.ValidationError("You have a token of that name. Choose another.")
        if len(self.existing) >= tokens.MOST_TOKENS:
            raise forms.ValidationError(f"The limit is {tokens.MOST_TOKENS} tokens. Revoke one.")
        return name


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def token_page(request: HttpRequest) -> HttpResponse:
    """A new secret is shown in the answer to the POST, since a redirect would have to store it."""
    owner, secret = current_member(request), ""
    form = TokenForm(request.POST if request.method == "POST" else None, owner)
    if form.is_valid():
        secret = tokens.issue(owner, **form.cleaned_data)
        form = TokenForm(None, owner)
    example = request.build_absolute_uri(reverse("api-v1:list_rosters"))
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "example": example})


@require_POST
@member_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, owner=current_member(request), pk=token_id)
    token.delete()
    messages.success(request, f"Revoked {token.name}.")
    return redirect("api:tokens")


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html")
