"""Finding a sheet's header, and what each of its columns means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from openpyxl.utils import get_column_letter

from league.sheets.cells import ordinal, whole_number
from league.sheets.grid import Row, Unreadable

MAX_COLUMNS = 2_000
_HEADER_WITHIN = 50  # rows


class Role(TextChoices):
    IGNORED = "ignored", _("Not used")
    DATE = "date", _("Date")
    SITTING = "sitting", _("Sitting or game")
    TABLE = "table", _("Table")
    PLAYER = "player", _("Player")
    CHIPS = "chips", _("Final chips")
    NET = "net", _("Net gain or loss")
    PLACE = "place", _("Place")
    PLAYER_ID = "player_id", _("Player ID")
    STARTING_CHIPS = "starting_chips", _("Starting chips")
    BOT = "bot", _("Bot")
    OWN_CHIPS = "own_chips", _("This player's final chips")
    OWN_NET = "own_net", _("This player's net gain or loss")
    OWN_PLACE = "own_place", _("This player's place")


# In a wide sheet a column is headed by a player's name and holds one of these.
OWN = {Role.OWN_CHIPS: Role.CHIPS, Role.OWN_NET: Role.NET, Role.OWN_PLACE: Role.PLACE}
RESULTS = (Role.CHIPS, Role.NET, Role.PLACE)

# Best first: of two columns that could have a role, the one named earlier here gets it.
_HEADINGS = {
    Role.DATE: "date, game date, match date, night date, date played, played on, date of play, game night, night, "
    "evening, day, when, played, datum, fecha, data, timestamp",
    Role.SITTING: "sitting, session, seating, game, match, game id, match id, round, heat, leg, runde, spiel",
    Role.TABLE: "table, tbl, tab, table id, table name, group, tisch, mesa, tafel",
    Role.PLAYER: "player, player name, name, full name, players, names, member, member name, who, person, "
    "participant, competitor, nickname, spieler, joueur, nom, jugador, nombre, naam, p",
    Role.CHIPS: "chips, final chips, chips final, final count, chip count, final chip count, chips left, end chips, "
    "ending chips, chips at end, chips at the end, closing chips, finishing chips, chips remaining, remaining chips, "
    "total chips, final stack, stack, count, final, chip, counters, tokens, jetons, fichas",
    Role.NET: "net, net chips, chips net, net gain, net gain loss, net gain or loss, gain loss, gain, profit, "
    "profit loss, p l, win loss, won lost, net result, plus minus, change, difference, diff",
    Role.PLACE: "place, placing, final place, finishing place, finish, finishing position, final position, rank, "
    "ranking, position, pos, placed, platz",
    Role.PLAYER_ID: "player id",
    Role.STARTING_CHIPS: "starting chips, start chips, chips at start, starting stack, buy in",
    Role.BOT: "bot",
}
_MEANINGS = {
    heading: (role, order) for role, headings in _HEADINGS.items() for order, heading in enumerate(headings.split(", "))
}
_KEYWORDS = {
    Role.DATE: re.compile(r"\bdate\b"),
    Role.TABLE: re.compile(r"^(?!.*\b(?:total|size|sum)\b).*\btable$"),
    Role.PLAYER: re.compile(r"\b(?:sur)?name$"),
    Role.NET: re.compile(r"\b(?:net|gain|profit)\b"),
    Role.CHIPS: re.compile(r"^(?!.*\b(?:start\w*|horses|won|lost|player)\b).*\b(?:chips|stack|count)\b"),
    Role.PLACE: re.compile(r"\b(?:place|position|rank)\b"),
}
# These could be anything, so they count as the result only where no other column does.
_VAGUE = {"score", "final score", "result", "total", "balance", "amount"}
_NOT_A_NAME = re.compile(
    r"(?:grand |table |row )?(?:totals?|sum|check|average)|notes?|comments?|remarks?|venue|location|host|dealer|winner"
    r"|scorer|(?:chips )?(?:left )?(?:on )?(?:the )?horses|left|left ?over|unclaimed|pot|rounds|season|week|month|year"
    r"|time|id|row|index|ref|extra|unnamed|column|points|"
)


@dataclass
class Column:
    index: int
    heading: str  # unique on its page, so that a choice of role can refer to it
    role: Role
    example: str
    seat: int  # the 2 of "player 2", or 0


def find_columns(rows: list[Row], chosen: Mapping[str, Role]) -> tuple[list[Column], list[Row]]:
    """The columns as understood, but with the roles chosen by heading, and the rows below the header."""
    header = max(rows[:_HEADER_WITHIN], key=_header_likeness)
    body = [row for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]
    values = defaultdict(list)
    for row in body:
        for index, text in row.cells.items():
            values[index].append(text)
    indexes = sorted({*header.cells, *values})
    if indexes[-1] >= MAX_COLUMNS:
        raise Unreadable(gettext("The sheet has more than %s columns.") % f"{MAX_COLUMNS:,}")

    columns: dict[str, Column] = {}
    for index in indexes:
        text = header.cells.get(index, "")
        heading = text if text and text not in columns else f"{text} ({get_column_letter(index + 1)})".strip()
        columns[heading] = Column(index, heading, Role.IGNORED, next(iter(values[index]), ""), _seat_number(text))
    found = list(columns.values())
    words = {column.index: _words(header.cells.get(column.index, "")) for column in found}
    _name_roles(found, words, values)
    if not any(chosen.get(column.heading, column.role) == Role.PLAYER for column in found):
        _find_players(found, words, values, body)
    for column in found:
        column.role = chosen.get(column.heading, column.role)
    return found, body


def _words(heading: str) -> str:
    """ "final chips" from "Final_Chips", "FinalChips 2" or "Final chips (count)"."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading)).casefold()
    text = re.sub(r"\+ ?/? ?[-−]|±", " plus minus ", re.sub(r"(?<=.)[(\[].*[)\]]|['’]s\b", " ", text))
    words = " ".join(word for word in re.findall(r"[^\W\d_]+", text) if word not in {"no", "nr", "num", "number", "n"})
    # "Player 2 chips" is a column of chips.
    return re.sub(r"^(?:player|p|seat) (?=.)", "", words) if _seat_number(heading) and words != "player id" else words


def _seat_number(heading: str) -> int:
    found = re.search(r"(?<!\d)\d\d?(?!\d)", heading)
    return int(found[0]) if found else 0


def _header_likeness(row: Row) -> tuple[int, int]:
    texts = list(row.cells.values())[:MAX_COLUMNS]
    # "Table 1" and "Game 2" are values as often as headings.
    roles = {_MEANINGS[words][0] for text in texts if (words := _words(text)) in _MEANINGS and not _seat_number(text)}
    named = sum(not any(char.isdigit() for char in text) for text in texts)
    return (len(roles), named) if len(texts) >= 3 else (0, 0)


def _name_roles(columns: list[Column], words: dict[int, str], values: dict[int, list[str]]) -> None:
    candidates = defaultdict(list)
    used = {words[column.index] for column in columns if values[column.index]}
    for column in columns:
        if meaning := _MEANINGS.get(words[column.index]):
            role, order = meaning
            if words[column.index] in used or role in (Role.DATE, Role.PLAYER, Role.CHIPS):
                candidates[role].append((order, column))
    for role, rivals in candidates.items():
        # Numbered columns go together: "player 1", "player 2".
        numbered = [rival for rival in rivals if rival[1].seat]
        rivals = numbered if len(numbered) > 1 else rivals
        best = min(order for order, column in rivals)
        winners = [column for order, column in rivals if order == best]
        for column in winners[:1] if role in (Role.DATE, Role.SITTING, Role.TABLE) else winners:
            column.role = role
    spare = [column for order, column in candidates[Role.SITTING] if column.role == Role.IGNORED]
    if spare and not candidates[Role.TABLE]:
        spare[0].role = Role.TABLE  # "session" and "game"
    _guess_from_keywords(columns, words)
    if _has(columns, Role.PLAYER) and not _has(columns, *RESULTS):
        vague = [column for column in columns if words[column.index] in _VAGUE]
        vague = [column for column in vague if words[column.index] == words[vague[0].index]]
        role = Role.NET if _any_loss(vague, values) else Role.CHIPS
        for column in vague:
            column.role = role
    for column in columns:
        # In a wide sheet, "Players" is how many there were.
        if words[column.index] == "players" and all(whole_number(text) for text in values[column.index]):
            column.role = Role.IGNORED


def _guess_from_keywords(columns: list[Column], words: dict[int, str]) -> None:
    """Give a role that is still vacant to the one column whose heading suggests it, such as "Closing stack"."""
    for role, pattern in _KEYWORDS.items():
        if _has(columns, role) or (role in RESULTS and (_has(columns, *RESULTS) or not _has(columns, Role.PLAYER))):
            continue
        likely = [column for column in columns if column.role == Role.IGNORED and pattern.search(words[column.index])]
        if len(likely) == 1:
            likely[0].role = role


def _has(columns: list[Column], *roles: Role) -> bool:
    return any(column.role in roles for column in columns)


def _find_players(columns: list[Column], words: dict[int, str], values: dict[int, list[str]], body: list[Row]) -> None:
    """Take the sheet as wide, if three or more columns of numbers are left over."""
    players = [
        column
        for column in columns
        if column.role == Role.IGNORED
        and words[column.index] not in _MEANINGS
        and not _NOT_A_NAME.fullmatch(words[column.index])
        and any(len(text) < 4 or whole_number(text) is not None for text in values[column.index])
    ]
    if len(players) < 3:
        return
    role = Role.OWN_CHIPS
    if _any_loss(players, values):
        role = Role.OWN_NET
    elif all(_is_ranking([row.cells[c.index] for c in players if c.index in row.cells]) for row in body):
        role = Role.OWN_PLACE
    for column in players:
        column.role = role


def _any_loss(columns: list[Column], values: dict[int, list[str]]) -> bool:
    """Whether losses are common enough to be meant: one stray minus among counts is a mistake to report."""
    numbers = [whole_number(text) or 0 for column in columns for text in values[column.index]]
    return sum(number < 0 for number in numbers) * 5 > len(numbers)


def _is_ranking(texts: list[str]) -> bool:
    places = sorted(place for text in texts if (place := ordinal(text)) is not None)
    return all(1 <= place <= at for at, place in enumerate(places, 1))
