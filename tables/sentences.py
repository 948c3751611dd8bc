"""How the facts of a match read. See `tables.facts`."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    # Who did it
    "account": "%(who)s",
    "someone": "%(who)s",
    "phone": _("a phone at the table"),
    # What they did
    "joined": _("%(name)s joined late"),
    "left": _("%(name)s left the match"),
    "time_called": _("Called time"),
    "voided": _("Voided the match"),
    "recounted": _("Recorded a recount"),
    "corrected_round": _("Corrected round %(number)s"),
    "corrected_final_counts": _("Corrected final counts"),
    "undid_round": _("Undid round %(number)s"),
    "undid_final_counts": _("Undid final counts"),
    "undid_recount": _("Undid recount"),
    "undid_deal_off": _("Undid last deal"),
    "undid_leave": _("Undid departure"),
    "undid_join": _("Undid late arrival"),
    "undid_time_called": _("Undid call of time"),
    # Dealt tables
    "seat_moved": _("Moved their seat to another device"),
    "seat_link_replaced": _("Replaced the link for %(name)s"),
    "spectator_link_replaced": _("Replaced the link for spectators"),
}
