import gc
from typing import Any

from django.apps import AppConfig

from listbuilder.accounts.signals import guest_merged


class RostersConfig(AppConfig):
    name = "listbuilder.rosters"

    def ready(self) -> None:
        # At Python's default of 700, a request's objects live to set off full collections, each of
        # which walks all the compiled game data and stalls a click for a fifth of a second.
        gc.set_threshold(50_000)
        guest_merged.connect(_merge_collections)


def _merge_collections(**arguments: Any) -> None:
    from listbuilder.rosters.collection import holdings  # Every command would load it otherwise.

    holdings.merge(arguments["guest"], arguments["user"])
