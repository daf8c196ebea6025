"""Making, saving and deleting maps."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from listbuilder.accounts.models import User
from listbuilder.maps.models import SavedMap
from listbuilder.maps.offers import tabletop_of
from rules_engine.battle.geometry.maps import Map, dump_map, load_map
from rules_engine.errors import RollcallError

MOST_MAPS = 50
NAME_LENGTH = 80


class TooManyMaps(RollcallError):
    def __init__(self) -> None:
        super().__init__(f"You have reached the limit of {MOST_MAPS} maps. Delete one first.")


class StaleMap(RollcallError):
    def __init__(self) -> None:
        super().__init__("This map was changed somewhere else, perhaps in another tab.")


@transaction.atomic
def create(owner: User, ruleset: str, layout: Map) -> SavedMap:
    """Under a name that none of the owner's other maps has."""
    User.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()
    taken = [str(each) for each in owner.maps.all()]
    if len(taken) >= MOST_MAPS:
        raise TooManyMaps
    stem = layout.name[: NAME_LENGTH - 4]
    names = (layout.name, *(f"{stem} {number}" for number in range(2, MOST_MAPS + 2)))
    named = replace(layout, name=next(name for name in names if name not in taken))
    return owner.maps.create(ruleset=ruleset, document=dump_map(named))


def save(record: SavedMap, seen: int, document: Any) -> None:
    """Sending what is stored already changes nothing, so a retry is safe."""
    from rules_engine.battle.geometry.drawing import check_drawn  # It brings Shapely.

    layout = load_map(document)
    layout = replace(layout, name=" ".join(layout.name.split()) or "Unnamed map")
    check_drawn(layout, tabletop_of(record.ruleset))
    if (checked := dump_map(layout)) == record.document:
        return
    unchanged = SavedMap.objects.filter(pk=record.pk, version=seen)
    if not unchanged.update(document=checked, version=F("version") + 1, updated_at=timezone.now()):
        raise StaleMap
    record.document, record.version = checked, seen + 1
