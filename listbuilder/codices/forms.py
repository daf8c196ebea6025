"""The administrator's ways of adding game data."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from listbuilder.codices.feeds import clean_address
from listbuilder.codices.files import NamedFile, check_size, describe
from rules_engine.errors import UnreadableInput


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class UploadForm(forms.Form):
    uploads = FilesField(
        label="Game data files",
        help_text="A zip, or any of .gst, .cat, .gstz, .catz, .bsr, New Recruit's .json and "
        "codex .yaml. Up to 100 MB packed.",
        allow_empty_file=True,
        error_messages={"required": "Choose one or more files."},
    )

    def clean_uploads(self) -> list[UploadedFile]:
        files: list[UploadedFile] = self.cleaned_data["uploads"]
        for file in files:
            try:
                check_size(file.name or "", file.read(4), file.size or 0)
            except UnreadableInput as fault:
                raise forms.ValidationError(str(fault)) from fault
            file.seek(0)
        return files

    def subject(self) -> str:
        return describe([file.name for file in self.cleaned_data["uploads"]])

    def contents(self) -> Iterator[NamedFile]:
        return ((file.name, file.read()) for file in self.cleaned_data["uploads"])


class AddressForm(forms.Form):
    address = forms.CharField(
        label="Repository or address",
        max_length=2000,
        help_text="A GitHub repository as owner/name, or the address of a zip or a data file.",
        widget=forms.TextInput(
            attrs={"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )

    def clean_address(self) -> str:
        try:
            return clean_address(self.cleaned_data["address"])
        except UnreadableInput as fault:
            raise forms.ValidationError(str(fault)) from fault
