from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from listbuilder.backups.safety_copy import copy_before_migrating


class BackupsConfig(AppConfig):
    name = "listbuilder.backups"

    def ready(self) -> None:
        # The signal is sent once for each app that has models.
        pre_migrate.connect(copy_before_migrating, sender=apps.get_app_config("accounts"))
