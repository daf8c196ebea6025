"""Every stored document says which version of its format it is in."""

import json
import re

import pytest
from django.apps import apps
from django.db import models

from listbuilder.backups import values
from listbuilder.battles.models import Battle
from listbuilder.editor.models import HouseRules
from listbuilder.versioned import VersionedJSONField
from rules_engine.errors import UnreadableInput
from tests.backups import sample

OWN_VERSION = {
    *("rosters.Roster.document", "rosters.Step.document", "rosters.KeptVersion.document"),
    *("leagues.ArmyList.document", "leagues.Event.scoring"),
    *("battles.Battle.setup", "battles.Seat.army", "battles.Step.events", "battles.Step.snapshot"),
    *("editor.Draft.document", "editor.DraftVersion.document", "editor.Publication.source"),
    *("editor.HouseRules.document", "codices.Revision.house_rules", "odds.Snapshot.document"),
    *("maps.SavedMap.document", "trials.Trial.setup"),
}
"""Columns whose documents hold a `version` or a `format` of their own."""


def columns():
    ours = (model for model in apps.get_models() if model.__module__.startswith("listbuilder."))
    return [field for model in ours for field in model._meta.concrete_fields]


def test_a_json_column_is_versioned_or_is_known_to_hold_its_own_version():
    documents = [f for f in columns() if isinstance(f, models.JSONField) or f.name == "document"]
    bare = {str(field) for field in documents if not isinstance(field, VersionedJSONField)}
    assert bare - OWN_VERSION == set()
    assert set(map(str, columns())) >= OWN_VERSION


def test_each_document_that_a_club_stores_has_a_version(starters):
    sample.fill_screen(sample.fill(commands=2), commands=1)
    seen = set()
    for field in columns():
        if isinstance(field, models.JSONField | models.TextField):
            rows = field.model._base_manager.exclude(**{f"{field.name}__isnull": True})
            for text in rows.values_list(values.selected(field), flat=True):
                if text.startswith(("{", "[")):
                    found = json.loads(text)
                    for each in found if isinstance(found, list) else [found]:
                        assert {"version", "format"} & {*each}, field
                    seen.add(str(field))
                elif str(field) in OWN_VERSION:
                    assert re.search(r"^format: \d", text, re.MULTILINE), field
    assert {"battles.Battle.scores", "leagues.Event.house_rules", "maps.SavedMap.document"} < seen


def test_a_plain_value_is_read_with_or_without_its_version_but_not_from_a_later_one(db):
    def read(stored):
        as_is = models.Value(stored, HouseRules._meta.get_field("document"))
        Battle.objects.update(scores=as_is)
        return Battle.objects.get().scores

    Battle.objects.create()
    assert read([3, 4]) == read({"version": 1, "value": [3, 4]}) == [3, 4]
    with pytest.raises(UnreadableInput, match="format 2"):
        read({"version": 2, "value": {}})
