from django.apps import AppConfig

from listbuilder import lazy_values, portability


class ListbuilderConfig(AppConfig):
    name = "listbuilder"

    def ready(self) -> None:
        lazy_values.install()
        portability.install()
