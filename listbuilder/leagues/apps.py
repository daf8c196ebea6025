from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class LeaguesConfig(AppConfig):
    name = "listbuilder.leagues"

    def ready(self) -> None:
        pre_delete.connect(_forget_account, sender=settings.AUTH_USER_MODEL)


def _forget_account(instance: Any, **_: Any) -> None:
    from listbuilder.leagues.services.clubs import forget_account

    forget_account(instance)
