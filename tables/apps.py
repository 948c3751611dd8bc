from django.apps import AppConfig

from tables import facts
from tables.sentences import SENTENCES


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        facts.register(SENTENCES)
