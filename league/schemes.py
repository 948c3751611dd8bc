"""The ways in which a season can score. The model stores one, and `league.standings.points` applies it."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Scheme(TextChoices):
    OPPONENTS_BEATEN = "opponents_beaten", _("Opponents beaten")
    BY_PLACE = "by_place", _("By place")
    NET_CHIPS = "net_chips", _("Net chips")
