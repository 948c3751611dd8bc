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
    "joined_after": _("%(name)s joined late, after round %(after)s"),
    "left_after": _("%(name)s left the match after round %(after)s"),
    "time_called_after": _("Called time after round %(after)s"),
    "moved_join": _("Moved the arrival of %(name)s to after round %(after)s"),
    "moved_leave": _("Moved the departure of %(name)s to after round %(after)s"),
    "moved_time_called": _("Moved the call of time to after round %(after)s"),
    "late_round_counted": _("Round %(number)s came in late, and went before what was recorded meanwhile"),
    "accepted_round": _("Accepted round %(number)s, which had come out of step"),
    "discarded_round": _("Discarded round %(number)s, which had come out of step"),
    "discarded_result": _("Discarded a result that had come out of step"),
    "sheet_to_come": _("Let the table get up, with its result to be entered later"),
    "playing_on": _("Sat the table down again"),
    "typed_sheet": _("Typed in the score sheet"),
    "corrected_sheet": _("Corrected the score sheet"),
    "voided": _("Voided the match"),
    "recounted": _("Recorded a recount"),
    "corrected_round": _("Corrected round %(number)s"),
    "corrected_final_counts": _("Corrected the final chips"),
    "corrected_rules": _("Corrected the table's rules"),
    "never_sat": _("%(name)s didn't play, and was taken off the table"),
    "undid_round": _("Undid round %(number)s"),
    "undid_final_counts": _("Undid the final chips"),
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
