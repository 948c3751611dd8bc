from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from league.sentences import SENTENCES
from tables import facts


class LeagueConfig(AppConfig):
    name = "league"
    verbose_name = _("Club")

    def ready(self) -> None:
        facts.register(SENTENCES)
