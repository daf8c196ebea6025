"""What a player hands in to be imported. The preview carries it along; nothing is stored yet."""

import base64
from dataclasses import dataclass
from typing import Any

from django import forms

from listbuilder.rosters.models import NAME_LENGTH
from rules_engine.formats.archives import is_zip, pack
from rules_engine.formats.decoding import decode
from rules_engine.limits import ROSTER_BYTES

PASTED = "The pasted list"
CHOICE = "choice-"


@dataclass(frozen=True)
class Handed:
    name: str
    content: bytes

    @property
    def text(self) -> str:
        return decode(self.content)

    @property
    def packed(self) -> str:
        """Small enough for a hidden field."""
        packed = self.content if is_zip(self.content) else pack("roster.ros", self.content)
        return base64.b64encode(packed).decode()


class _PastedText(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and value.replace("\0", ""))


class ImportForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    text = _PastedText(required=False, strip=False)
    packed = forms.CharField(required=False)
    revision = forms.CharField(required=False)
    name = forms.CharField(required=False, max_length=NAME_LENGTH)

    def clean(self) -> None:
        given = self.cleaned_data
        if upload := given.get("file"):
            self.handed = Handed(upload.name, upload.read(ROSTER_BYTES + 1))
        elif given.get("packed"):
            try:
                content = base64.b64decode(given["packed"], validate=True)
            except ValueError as fault:
                raise forms.ValidationError(
                    "The file came back damaged. Choose it again."
                ) from fault
            self.handed = Handed("The file", content)
        elif given.get("text", "").strip():
            self.handed = Handed(PASTED, given["text"].encode(errors="replace"))
        else:
            raise forms.ValidationError("Choose a file or paste a list first.")

    @property
    def choices(self) -> dict[str, str]:
        """What the player settled each unmatched line as."""
        given = ((name, self.data[name]) for name in self.data if name.startswith(CHOICE))
        return {name.removeprefix(CHOICE): value for name, value in given if value}
