"""The roster and a night's attendance, as rows for a spreadsheet."""

from collections import Counter

from league.models import Night, Player
from league.nights.room import Room, by_name, places_at
from league.sheets.writing import Rows
from tables.models import Match

_ANSWERS = {True: "yes", False: "no", None: ""}


def roster_rows() -> Rows:
    yield ["name", "contact", "retired"]
    for player in Player.objects.all():
        yield [player.label, player.contact, _ANSWERS[player.retired]]


def attendance_rows(night: Night) -> Rows:
    room = Room(night)
    counted = (table for table in room.tables if table.match.status != Match.Status.VOID)
    matches = Counter(place.player for table in counted for place in places_at(table))
    gone = set(room.gone)
    came = gone | set(room.present)
    said = {player: each.coming for player, each in room.attendances.items() if each.coming is not None}
    yield ["date", "name", "said_coming", "came", "left_early", "matches"]
    for player in by_name({*came, *said}):
        answers = (said.get(player), player in came, player in gone)
        yield [night.date, player.label, *(_ANSWERS[answer] for answer in answers), matches[player]]
