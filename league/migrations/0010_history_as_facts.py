"""The first release stored its history as English sentences. Each that can be read becomes a fact."""

import re
from typing import Any

from django.db import migrations

# As the first release wrote them, so never to be reworded. The first that fits is taken. `players`, `winners` and
# `tied` hold several names.
SENTENCES = [
    (kind, re.compile(sentence))
    for kind, sentence in (
        ("joined_as_organiser", "Joined as an organiser"),
        ("joined_as_helper", "Joined as a helper"),
        ("invited_organiser", "Invited an organiser"),
        ("invited_helper", "Invited a helper"),
        ("invitation_revoked", "Revoked an invitation"),
        ("backup_downloaded", "Downloaded a backup"),
        ("replayed", "Started a replay"),
        ("recounted", "Recorded a recount"),
        ("time_called", "Called time"),
        ("voided", "Voided the match"),
        ("seat_moved", "Moved their seat to another device"),
        ("spectator_link_replaced", "Replaced the link for spectators"),
        ("corrected_final_counts", "Corrected final counts"),
        ("undid_final_counts", "Undid final counts"),
        ("undid_recount", "Undid recount"),
        ("corrected_round", r"Corrected round (?P<number>\d+)"),
        ("undid_round", r"Undid round (?P<number>\d+)"),
        ("made_removed", "Removed the access of (?P<account>.+)"),
        ("token_revoked", "Revoked the API token of (?P<account>.+)"),
        ("night_closed", "Closed the night of (?P<night>.+)"),
        ("night_reopened", "Reopened the night of (?P<night>.+)"),
        ("night_cancelled", "Cancelled the night of (?P<night>.+)"),
        ("night_restored", "Restored the night of (?P<night>.+)"),
        ("sitting_started", r"Started sitting (?P<number>\d+) of (?P<night>.+)"),
        ("code_renewed", r"Gave table (?P<number>\d+) of (?P<night>.+) a new code"),
        ("nights_planned", "Planned nights of (?P<season>.+) until (?P<date>.+)"),
        ("scoring_changed", "Changed how (?P<season>.+) is scored"),
        ("players_added", "Added (?P<players>.+)"),
        ("player_renamed", "Renamed (?P<old>.+?) to (?P<new>.+)"),
        ("players_merged", "Merged (?P<old>.+?) into (?P<new>.+)"),
        ("link_renewed", "Gave (?P<player>.+) a new personal link"),
        ("seat_link_replaced", "Replaced the link for (?P<name>.+)"),
        ("seat_corrected", r"Seat (?P<seat>\d+) was (?P<new>.+?), not (?P<old>.+)"),
        ("drew_for_final", "Drew (?P<winners>.+) for the final, of (?P<tied>.+)"),
        ("chose_for_final", "Chose (?P<winners>.+) for the final, of (?P<tied>.+)"),
        ("deleted", "Deleted (?P<thing>.+)"),
        ("edited", "(?P<thing>.+): changed (?P<fields>.+)"),
        ("substituted", "(?P<new>.+) took over the seat of (?P<old>.+)"),
        ("joined", "(?P<name>.+) joined late"),
        ("left", "(?P<name>.+) left the match"),
        ("season_rules_changed", "Changed the rules of (?P<season>.+)"),
        ("season_started", "Started (?P<season>.+)"),
        ("season_published", "Published (?P<season>.+)"),
        ("season_made_private", "Made (?P<season>.+) private"),
        ("season_closed", "Closed (?P<season>.+)"),
        ("season_reopened", "Reopened (?P<season>.+)"),
    )
]
LISTS, PLAYERS = {"players", "winners", "tied"}, {"old", "new", "player", "name", "thing"}


class Names:
    """Whose each name was. Give it the lines newest first, and it follows renames and merges back."""

    def __init__(self, labels: dict[str, int], seasons: set[str]) -> None:
        self.holders, self.seasons = labels, seasons

    def fact_of(self, what: str) -> dict[str, Any] | None:
        for kind, sentence in SENTENCES:
            if found := sentence.fullmatch(what):
                values = {key: self._value(key, text) for key, text in found.groupdict().items()}
                if kind in ("player_renamed", "players_merged"):
                    values["old"] = values["new"] | {"name": found["old"]}
                return {"kind": kind, "values": values}
        return None

    def player(self, name: str) -> dict[str, Any]:
        """The line goes on showing the name of the time, until its owner is anonymised."""
        holder = {"model": "league.player", "id": self.holders[name]} if name in self.holders else {}
        return holder | {"name": name}

    def go_back_past(self, fact: dict[str, Any]) -> None:
        kind, values = fact["kind"], fact["values"]
        if kind == "player_renamed":
            self.holders.pop(values["new"].get("name"), None)
        if kind in ("player_renamed", "players_merged"):
            self.holders.pop(values["old"].get("name"), None)
            if {"id", "name"} <= values["old"].keys():
                self.holders[values["old"]["name"]] = values["old"]["id"]
        for added in values["players"] if kind == "players_added" else ():
            self.holders.pop(added.get("name"), None)

    def _value(self, key: str, text: str) -> Any:
        if key in LISTS:
            return self._players(text.split(", "))
        if key in PLAYERS and not (key == "thing" and text in self.seasons):
            return self.player(text)
        return int(text) if key in ("number", "seat") else {"name": text}

    def _players(self, pieces: list[str]) -> list[dict[str, Any]]:
        """A name may have a comma in it too."""
        found = []
        while pieces:
            size = next((size for size in (3, 2) if ", ".join(pieces[:size]) in self.holders), 1)
            found.append(self.player(", ".join(pieces[:size])))
            pieces = pieces[size:]
        return found


def history_as_facts(apps: Any, schema_editor: Any) -> None:
    changes, players, seasons = (
        apps.get_model(label)._base_manager.using(schema_editor.connection.alias)
        for label in ("tables.Change", "league.Player", "league.Season")
    )
    labels = {f"{name} ({tag})" if tag else name: pk for pk, name, tag in players.values_list("pk", "name", "tag")}
    names = Names(labels, set(seasons.values_list("name", flat=True)))
    for pk, by, what, fact in list(changes.order_by("-pk").values_list("pk", "by", "what", "what_fact")):
        if not fact and (fact := names.fact_of(what)):
            columns = {"what": "", "what_fact": fact}
            if fact["kind"] == "seat_moved":
                columns |= {"by": "", "by_fact": {"kind": "someone", "values": {"who": names.player(by)}}}
            elif by == "a phone at the table":
                columns |= {"by": "", "by_fact": {"kind": "phone", "values": {}}}
            changes.filter(pk=pk).update(**columns)
        if fact:
            names.go_back_past(fact)


class Migration(migrations.Migration):
    dependencies = [("league", "0009_seating_as_rows")]
    operations = [migrations.RunPython(history_as_facts)]
