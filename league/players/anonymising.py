"""Forgetting who a player was, while everybody's results stay as they are."""

import re

from django.db import transaction
from django.utils.translation import gettext as _

from league.models import Player
from league.players.roster import rename_player
from tables.history import forget_names
from tables.keys import new_key
from tables.models import Change


@transaction.atomic
def anonymise_player(player_id: int, by: str) -> Player:
    """Remove their names, past and present, their contact details and their personal link."""
    old = Player.objects.lock(player_id)
    # An alias is a name without its case and spacing, so the pattern allows for both.
    keys = sorted({old.label, old.name, *old.aliases.values_list("key", flat=True)}, key=len, reverse=True)
    spellings = "|".join(" ?".join(map(re.escape, key)).replace("'", "['’]") for key in keys)
    pattern = re.compile(rf"(?<!\w)(?:{spellings})(?!\w)", re.IGNORECASE)

    player = rename_player(player_id, _("Former player %d") % player_id, "", by)
    player.aliases.all().delete()
    player.contact, player.retired, player.link_key = "", True, new_key()
    player.save(update_fields=["contact", "retired", "link_key"])
    forget_names(player)
    for pk, *texts in list(Change.objects.values_list("pk", "by", "what", "reason")):
        if any(map(pattern.search, texts)):
            who, what, reason = (pattern.sub(player.name, text) for text in texts)
            Change.objects.filter(pk=pk).update(by=who, what=what, reason=reason)
    return player
