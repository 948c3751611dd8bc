"""The kinds of bot, as people read them."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

STAND_IN = "simple"  # moves for a person who is away
BOT_CHOICES = [("random", _("At random")), ("simple", _("Simple")), ("strong", _("Strong"))]
IN_A_LABEL = {
    "random": pgettext_lazy("a kind of bot", "random"),
    "simple": pgettext_lazy("a kind of bot", "simple"),
    "strong": pgettext_lazy("a kind of bot", "strong"),
}
