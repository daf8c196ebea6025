from django.apps import AppConfig


class CodicesConfig(AppConfig):
    name = "listbuilder.codices"
