from django.apps import AppConfig

from listbuilder import portability


class ListbuilderConfig(AppConfig):
    name = "listbuilder"

    def ready(self) -> None:
        portability.install()
