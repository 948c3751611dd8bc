from django.apps import AppConfig
from django.utils.translation import gettext, ngettext

from engine.errors import PLURALS
from tables import facts
from tables.sentences import SENTENCES


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        facts.register(SENTENCES)
        PLURALS[gettext] = ngettext
