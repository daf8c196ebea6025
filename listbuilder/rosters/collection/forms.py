"""One line of a collection, as it is posted."""

from typing import Any

from django import forms

from listbuilder.rosters.collection.holdings import MOST_OF_A_KIND
from listbuilder.rosters.collection.kinds import NAME_LENGTH, Kind

_COUNT = f"A count is a whole number from 0 to {MOST_OF_A_KIND:,}."


def _count() -> forms.IntegerField:
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), _COUNT)
    return forms.IntegerField(
        min_value=0, max_value=MOST_OF_A_KIND, required=False, error_messages=messages
    )


class HoldingForm(forms.Form):
    faction = forms.CharField(max_length=NAME_LENGTH, required=False)
    name = forms.CharField(
        max_length=NAME_LENGTH, error_messages={"required": "Say which model this is."}
    )
    owned = _count()
    painted = _count()
    roster = forms.UUIDField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        owned, painted = data["owned"] or 0, data["painted"] or 0
        if painted > owned:
            raise forms.ValidationError("You cannot have painted more models than you own.")
        kind = Kind.named(data["faction"], data["name"])
        return data | {"kind": kind, "owned": owned, "painted": painted}
