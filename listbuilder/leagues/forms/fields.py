"""Fields that several forms share."""

from typing import Any

from django import forms

from listbuilder.leagues.models.clubs import NAME_LENGTH


class Line(forms.CharField):
    """One line of text, with its spacing tidied."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": NAME_LENGTH, **options})

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Paragraphs(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea(attrs={"rows": 3})
        super().__init__(**{"max_length": 5000, "required": False, "widget": widget, **options})


class Moment(forms.DateTimeField):
    def __init__(self, **options: Any) -> None:
        widget = forms.DateTimeInput(format="%Y-%m-%dT%H:%M", attrs={"type": "datetime-local"})
        super().__init__(**{"required": False, "widget": widget, **options})

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not 1970 < value.year < 2200:
            raise forms.ValidationError("Check the year.")


class Points(forms.FloatField):
    """A number as people type it, with a decimal point or a decimal comma."""

    def __init__(self, **options: Any) -> None:
        options = {"min_value": 0, "max_value": 1_000_000, **options}
        keys = {"inputmode": "decimal"} if options["min_value"] >= 0 else {}
        super().__init__(widget=forms.TextInput(attrs={**keys, "autocomplete": "off"}), **options)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            whole, comma, rest = value.strip().replace("−", "-").rpartition(",")
            value = whole + ("." if comma and len(rest) != 3 else "") + rest
        return super().to_python(value)

    def prepare_value(self, value: Any) -> Any:
        return f"{value:.10g}" if isinstance(value, float) else value


def switch(label: str, help_text: str = "", *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)
