from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _

from league.logins import note_login
from league.sentences import SENTENCES
from tables import facts


class LeagueConfig(AppConfig):
    name = "league"
    verbose_name = _("Club")

    def ready(self) -> None:
        facts.register(SENTENCES)
        user_logged_in.connect(note_login)
