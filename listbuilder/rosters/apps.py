import gc

from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "listbuilder.rosters"

    def ready(self) -> None:
        # At Python's default of 700, a request's objects live to set off full collections, each of
        # which walks all the compiled game data and stalls a click for a fifth of a second.
        gc.set_threshold(50_000)
