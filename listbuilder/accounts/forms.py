"""Signing up, logging in and changing account details."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator

from listbuilder.accounts.models import User

PASSWORD_HELP = "At least 8 characters, and not a common one."
EMAIL_HELP = "Optional. Used only for news of your pairings and results."
NAME_TAKEN = "That name is taken. Choose another, or log in."


class SignUpForm(forms.Form):
    username = auth_forms.UsernameField(
        max_length=40,
        validators=[
            UnicodeUsernameValidator(message="Use letters, digits and . _ - + @, with no spaces.")
        ],
        widget=forms.TextInput(attrs={"autofocus": True}),
    )
    email = forms.EmailField(required=False, max_length=254, help_text=EMAIL_HELP)
    password = forms.CharField(
        strip=False,
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return username

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password


class LogInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match. Check both and try again.",
    }


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": "Email"}
        help_texts = {"email": EMAIL_HELP}


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].label = "Current password"
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""


class DeleteForm(forms.Form):
    """A guest has no password, and ticks a box in its place."""

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            self.fields["sure"] = forms.BooleanField(label="I understand that this is for good")
        else:
            widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})
            self.fields["password"] = forms.CharField(
                label="Your password", strip=False, widget=widget
            )

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Whom it is for",
        max_length=80,
        required=False,
        help_text="Optional. Only administrators see it.",
    )
