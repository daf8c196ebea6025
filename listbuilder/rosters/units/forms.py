"""The form on which a player says what a unit really is."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from rules_engine.roster.units import Unit, amending
from rules_engine.roster.units.amending import Makeup
from rules_engine.roster.units.corrections import MOST


@dataclass(frozen=True)
class ModelRow:
    name: str
    inferred: int
    count: forms.BoundField
    unit_type: forms.BoundField


@dataclass(frozen=True)
class ItemRow:
    name: str
    summary: str
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class UnitForm(forms.Form):
    """Fields are numbered by position, which holds for one version of the roster."""

    unique = forms.BooleanField(required=False, label="Special character")

    def __init__(self, unit: Unit, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"unit-{unit.id}-%s")
        self.unit = unit
        plain = amending.uncorrected(unit)
        self.now, self.plain = Makeup.of(unit), Makeup.of(plain)
        groups = (*plain.models, *unit.models)
        gear = (*(item for group in groups for item in group.gear), *plain.gear, *unit.gear)
        self.kinds = {group.kind: group.name for group in groups}
        self.items = {item.name.casefold(): item.name for item in gear}
        self.initial = {"unique": unit.unique}
        for k, (kind, name) in enumerate(self.kinds.items()):
            self.fields[f"count-{k}"] = _number(name, self.now.counts.get(kind, 0))
            self.fields[f"type-{k}"] = forms.CharField(
                label=f"Type of {name}",
                initial=self.now.types.get(kind, self.plain.types.get(kind)),
                required=False,
                max_length=120,
                widget=forms.TextInput({"list": "unit-types", "autocomplete": "off"}),
            )
            for i, item in enumerate(self.items):
                held = self.now.carried.get(item, {}).get(kind, 0)
                self.fields[f"item-{i}-{k}"] = _number(name, held, required=False)

    def model_rows(self) -> list[ModelRow]:
        return [
            ModelRow(name, self.plain.counts.get(kind, 0), self[f"count-{k}"], self[f"type-{k}"])
            for k, (kind, name) in enumerate(self.kinds.items())
        ]

    def item_rows(self) -> list[ItemRow]:
        return [
            ItemRow(
                name, self._holders(item), [self[f"item-{i}-{k}"] for k in range(len(self.kinds))]
            )
            for i, (item, name) in enumerate(self.items.items())
        ]

    def clean(self) -> dict[str, Any]:
        counts = [self.cleaned_data.get(f"count-{k}") for k in range(len(self.kinds))]
        if all(count == 0 for count in counts):
            raise forms.ValidationError("A unit needs at least one model.")
        return self.cleaned_data

    def makeup(self) -> Makeup:
        said, kinds = self.cleaned_data, list(enumerate(self.kinds))
        return Makeup(
            counts={kind: said[f"count-{k}"] for k, kind in kinds},
            types={kind: said[f"type-{k}"] for k, kind in kinds},
            carried={
                item: {kind: said[f"item-{i}-{k}"] or 0 for k, kind in kinds}
                for i, item in enumerate(self.items)
            },
            unique=said["unique"],
        )

    def _holders(self, item: str) -> str:
        if item not in self.now.carried:
            return "Given up"
        held = self.now.carried[item]
        return ", ".join(f"{self.kinds[kind]} ×{n}" for kind, n in held.items()) or "Whole unit"


def _number(label: str, initial: int, *, required: bool = True) -> forms.IntegerField:
    most = max(MOST, initial)
    message = f"Enter a whole number from 0 to {most}."
    return forms.IntegerField(
        label=label,
        initial=initial,
        min_value=0,
        max_value=most,
        required=required,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), message),
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
