"""The kinds of bot, as people read them."""

import re

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

STAND_IN = "simple"  # moves for a person who is away
BOT_CHOICES = [("random", _("At random")), ("simple", _("Simple")), ("strong", _("Strong"))]
IN_A_LABEL = {
    "random": pgettext_lazy("a kind of bot", "random"),
    "simple": pgettext_lazy("a kind of bot", "simple"),
    "strong": pgettext_lazy("a kind of bot", "strong"),
}

# A label is stored in English, but clubs also have them in the language of whoever opened the table.
_OUR_LABEL = re.compile(
    r"(?:Bot|Բոտ|Бот) (\d) \((?:random|simple|strong|պատահական|պարզ|ուժեղ|случайный|простой|сильный)\)"
)


def stored_label(seat: int, kind: str) -> str:
    return f"Bot {seat + 1} ({kind})"


def in_readers_language(label: str, kind: str) -> str:
    """A person's label is left as it is, and so is that of a bot which came from a file with a name of its own."""
    if kind in IN_A_LABEL and (ours := _OUR_LABEL.fullmatch(label)):
        return _("Bot %(seat)s (%(kind)s)") % {"seat": ours[1], "kind": IN_A_LABEL[kind]}
    return label
