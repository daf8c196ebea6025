from django.apps import AppConfig


class PrintingConfig(AppConfig):
    name = "listbuilder.printing"
