"""How the club's facts read: the titles of matches, and the lines of the history. See `tables.facts`."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

SENTENCES = {
    # Titles
    "table": _("Table %(number)s, sitting %(sitting)s"),
    "heat": _("Heat %(number)s"),
    "quarter_final": _("Quarter-final %(number)s"),
    "semi_final": _("Semi-final %(number)s"),
    "final": _("Final"),
    "level": _("Table %(number)s, level %(step)s"),
    "practice_table": _("Practice table"),
    # Accounts
    "joined_as_organiser": _("Joined as an organiser"),
    "joined_as_helper": _("Joined as a helper"),
    "made_organiser": _("Made %(account)s an organiser"),
    "made_helper": _("Made %(account)s a helper"),
    "made_removed": _("Removed the access of %(account)s"),
    "token_revoked": _("Revoked the API token of %(account)s"),
    "invited_organiser": _("Invited an organiser"),
    "invited_helper": _("Invited a helper"),
    "invitation_revoked": _("Revoked an invitation"),
    # The club
    "backup_downloaded": _("Downloaded a backup"),
    "club_changed": _("Changed the club's settings"),
    "edited": _("%(thing)s: changed %(fields)s"),
    "deleted": _("Deleted %(thing)s"),
    # Imports
    "imported": ngettext_lazy(
        "Imported %(count)d table into %(season)s (import %(number)d)",
        "Imported %(count)d tables into %(season)s (import %(number)d)",
        "count",
    ),
    "import_undone": ngettext_lazy(
        "Undid import %(number)d, of %(count)d table into %(season)s",
        "Undid import %(number)d, of %(count)d tables into %(season)s",
        "count",
    ),
    # Players
    "personal_link": _("a personal link"),
    "players_added": _("Added %(players)s"),
    "player_renamed": _("Renamed %(old)s to %(new)s"),
    "players_merged": _("Merged %(old)s into %(new)s"),
    "link_renewed": _("Gave %(player)s a new personal link"),
    # Seasons
    "season_started": _("Started %(season)s"),
    "season_published": _("Published %(season)s"),
    "season_made_private": _("Made %(season)s private"),
    "season_closed": _("Closed %(season)s"),
    "season_reopened": _("Reopened %(season)s"),
    "scoring_changed": _("Changed how %(season)s is scored"),
    "season_rules_changed": _("Changed the rules of %(season)s"),
    "nights_planned": _("Planned nights of %(season)s until %(date)s"),
    "adjusted": _("Adjusted the points of %(player)s in %(season)s by %(points)s"),
    "adjustment_withdrawn": _("Withdrew the adjustment of %(points)s for %(player)s in %(season)s"),
    "made_guests": _("Marked as guests of %(season)s: %(players)s"),
    "made_members": _("No longer guests of %(season)s: %(players)s"),
    "put_in_group": _("Put in the group %(group)s of %(season)s: %(players)s"),
    "taken_from_group": _("Taken out of their group in %(season)s: %(players)s"),
    # Nights
    "night_weighted": _("Gave the night of %(night)s a weight of %(weight)s"),
    "night_described": _("Changed the title, venue or note of %(night)s"),
    "night_rules_changed": _("Changed the rules of %(night)s"),
    "night_moved": _("Moved the night of %(old)s to %(new)s"),
    "night_moved_to_time": _("Moved the night of %(old)s to %(new)s, %(time)s"),
    "night_cancelled": _("Cancelled the night of %(night)s"),
    "night_restored": _("Restored the night of %(night)s"),
    "night_closed": _("Closed the night of %(night)s"),
    "night_reopened": _("Reopened the night of %(night)s"),
    "sitting_started": _("Started sitting %(number)s of %(night)s"),
    "capacity_set": _("Limited the night of %(night)s to %(number)s players"),
    "capacity_removed": _("Lifted the limit on players for the night of %(night)s"),
    "door_code_made": _("Made a check-in code for the night of %(night)s"),
    "door_code_revoked": _("Revoked the check-in code for the night of %(night)s"),
    "drew_for_final": _("Drew %(winners)s for the top table, of %(tied)s"),
    "chose_for_final": _("Chose %(winners)s for the top table, of %(tied)s"),
    "code_renewed": _("Gave table %(number)s of %(night)s a new code"),
    # Tournaments
    "format_set": _("Set the tournament format of %(night)s"),
    "format_removed": _("Made %(night)s an ordinary night again"),
    "drew_for_stage": _("Drew %(winners)s for stage %(stage)s, of %(tied)s"),
    "chose_for_stage": _("Chose %(winners)s for stage %(stage)s, of %(tied)s"),
    "sitting_taken_back": _("Took back sitting %(number)s of %(night)s"),
    "stage_let_stand": _("Let stage %(stage)s stand, though a correction favours %(players)s"),
    "tournament_time_called": _("Called time on the tournament of %(night)s"),
    "tournament_resumed": _("Let the tournament of %(night)s play on"),
    "winner_named": _("Named the winner of %(night)s: %(players)s"),
    # Tables
    "substituted": _("%(new)s took over the seat of %(old)s"),
    "seat_corrected": _("Seat %(seat)s was %(new)s, not %(old)s"),
    "replayed": _("Started a replay"),
}
