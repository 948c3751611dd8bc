"""The roles that a column can have, and which of them a heading suggests. The data has the last word."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

LANGUAGES = ("en", "ru", "hy")  # a sheet may be in any of these, whichever the organiser's pages are in


class Role(TextChoices):
    IGNORED = "ignored", _("Not used")
    DATE = "date", _("Date")
    TIME = "time", _("Time of day")
    SITTING = "sitting", _("Sitting or game")
    TABLE = "table", _("Table")
    PLAYER = "player", _("Player")
    GIVEN_NAME = "given_name", _("Given name")
    FAMILY_NAME = "family_name", _("Family name")
    CHIPS = "chips", _("Final chips")
    NET = "net", _("Net gain or loss")
    PLACE = "place", _("Place")
    PLAYER_ID = "player_id", _("Player ID")
    STARTING_CHIPS = "starting_chips", _("Starting chips")
    BUY_IN = "buy_in", _("Buy-in")
    ADDED_TO_STAKE = "added_to_stake", _("Added to the stake")
    ADDED_TO_COUNT = "added_to_count", _("Added to the final count")
    BOT = "bot", _("Bot")
    MISCOUNT = "miscount", _("Miscount")
    OWN_CHIPS = "own_chips", _("This player's final chips")
    OWN_NET = "own_net", _("This player's net gain or loss")
    OWN_PLACE = "own_place", _("This player's place")
    NIGHT_CHIPS = "night_chips", _("Final chips on this date")
    NIGHT_NET = "night_net", _("Net gain or loss on this date")
    NIGHT_PLACE = "night_place", _("Place on this date")


COUNTS = (Role.CHIPS, Role.NET)
RESULTS = (*COUNTS, Role.PLACE)
STAKES = (Role.STARTING_CHIPS, Role.BUY_IN)
ADDED = (Role.ADDED_TO_STAKE, Role.ADDED_TO_COUNT)
LABELS = (Role.DATE, Role.SITTING, Role.TABLE)
NAMES = (Role.PLAYER, Role.GIVEN_NAME, Role.FAMILY_NAME)
# What a column holds if it is headed by a player's name, or by a date.
OWN = {Role.OWN_CHIPS: Role.CHIPS, Role.OWN_NET: Role.NET, Role.OWN_PLACE: Role.PLACE}
NIGHTLY = {Role.NIGHT_CHIPS: Role.CHIPS, Role.NIGHT_NET: Role.NET, Role.NIGHT_PLACE: Role.PLACE}

# Translators: each of these is a list of the headings that people give to such a column, likeliest first, with commas
# between them. Give your language's own, as many or as few as it has.
_HEADINGS = {
    Role.DATE: pgettext_lazy(
        "headings",
        "date, game date, match date, night date, date played, played on, date of play, game night, night, evening, "
        "day, when, played, timestamp",
    ),
    Role.SITTING: pgettext_lazy(
        "headings", "sitting, session, seating, game, match, game id, match id, round, heat, leg"
    ),
    Role.TABLE: pgettext_lazy("headings", "table, tbl, tab, table id, table name, group"),
    Role.PLAYER: pgettext_lazy(
        "headings",
        "player, player name, name, full name, players, names, member, member name, who, person, participant, "
        "competitor, nickname, p",
    ),
    Role.GIVEN_NAME: pgettext_lazy("headings", "given name, first name, forename, firstname, christian name, first"),
    Role.FAMILY_NAME: pgettext_lazy("headings", "family name, surname, last name, lastname, second name, last"),
    Role.CHIPS: pgettext_lazy(
        "headings",
        "chips, final chips, chips final, final count, chip count, final chip count, chips left, end chips, "
        "ending chips, chips at end, chips at the end, closing chips, finishing chips, chips remaining, "
        "remaining chips, total chips, final stack, cash out, cashout, cashed out, stack, count, final, chip, "
        "counters, tokens",
    ),
    Role.NET: pgettext_lazy(
        "headings",
        "net, net chips, chips net, net gain, net gain loss, net gain or loss, gain loss, gain, profit, profit loss, "
        "p l, win loss, won lost, net result, plus minus, change, difference, diff",
    ),
    Role.PLACE: pgettext_lazy(
        "headings",
        "place, placing, final place, finishing place, finish, finishing position, final position, rank, ranking, "
        "position, pos, placed",
    ),
    Role.STARTING_CHIPS: pgettext_lazy("headings", "starting chips, start chips, chips at start, starting stack"),
    Role.BUY_IN: pgettext_lazy("headings", "buy in, buyin, bought in"),
}
# These could be any result, so they count only where no other heading names one.
_VAGUE = pgettext_lazy("headings", "score, final score, result, total, balance, amount")
# What a word anywhere in a heading may speak of. A measure is a number that is kept beside the players' results.
_TOPICS = {
    "bought": pgettext_lazy(
        "headings",
        "rebuy, rebuys, rebought, buy, buys, buyin, buyins, bought, purchased, add on, add ons, addon, addons, top up, "
        "top ups, topup, topped up, reload, reloads, re entry, borrowed, borrow, loan, loans, lent, iou, extra chips",
    ),
    "taken off": pgettext_lazy(
        "headings",
        "buy out, buyout, cash out, cashout, cashed, taken off, took off, taken out, off the table, off table, "
        "withdrawn, withdrew, withdrawal, withdrawals, pocketed, banked, sold, repaid",
    ),
    "left over": pgettext_lazy("headings", "horses, unclaimed, leftover, left over"),
    "start": pgettext_lazy("headings", "start, starting, initial, opening, in"),
    "game": pgettext_lazy("headings", "game, match"),
    "hand": pgettext_lazy("headings", "hand, deal, trick"),
    "total": pgettext_lazy("headings", "total, totals, sum, average"),
    "measure": pgettext_lazy(
        "headings",
        "rounds, hands, deals, players, horses, points, minutes, number, played, wins, notes, comments, remarks, "
        "unclaimed, leftover, total, totals, average",
    ),
}
_UNTRANSLATED = {
    Role.DATE: "datum, fecha, data",
    Role.SITTING: "runde, spiel",
    Role.TABLE: "tisch, mesa, tafel",
    Role.PLAYER: "spieler, joueur, nom, jugador, nombre, naam",
    Role.GIVEN_NAME: "vorname, prénom",
    Role.FAMILY_NAME: "nachname, apellido",
    Role.CHIPS: "jetons, fichas",
    Role.PLACE: "platz",
    Role.PLAYER_ID: "player id",
    Role.BOT: "bot",
    Role.MISCOUNT: "miscount",
}
_KEYWORDS = {
    Role.DATE: re.compile(r"\bdate\b"),
    Role.TABLE: re.compile(r"^(?!.*\b(?:total|size|sum)\b).*\btable$"),
    Role.PLAYER: re.compile(r"\bname$"),
    Role.BUY_IN: re.compile(r"(?<!re )\bbuy ?in\b"),
    Role.NET: re.compile(r"\b(?:net|gain|profit)\b"),
    Role.CHIPS: re.compile(
        r"^(?!.*\b(?:start\w*|horses|won|lost|player|bought|borrowed|rebuy)\b).*\b(?:chips|stack|count)\b"
    ),
    Role.PLACE: re.compile(r"\b(?:place|position|rank)\b"),
}
_BOOKKEEPING = re.compile(
    r"start|starting|sum|check|note|comment|remark|venue|location|host|dealer|winner|scorer|left|left over|pot|season"
    r"|seat|week|month|year|time|id|row|index|ref|extra|unnamed|column|no|nr|"
)
_SUMMARY = r"(?:(?:grand|sub|table|night|season|[\d/.-]++)[ -]*+){0,3}(?:%s|summe|gesamt)"
_SUMMARY += r"(?: (?:chips|for .*|of .*|table.*|\W*\d.*))?\W*|(?:chips )?(?:left )?(?:on )?(?:the )?horses|unclaimed"

KEYWORD, VAGUE = 100, 200


class Hint(NamedTuple):
    role: Role = Role.IGNORED
    rank: int = 300  # lower is surer: the heading's position among its role's, KEYWORD or VAGUE


def tokens(heading: str) -> list[str]:
    """The words and numbers of a heading: final, chips and 2 from "Final_Chips 2" or "FinalChips2"."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading)).casefold()
    text = re.sub(r"\+ ?/? ?[-−]|±", " plus minus ", re.sub(r"['’]s\b", " ", text))
    return re.findall(r"[^\W\d_]+|\d+", text)


@lru_cache(maxsize=4096)
def hint(heading: str) -> Hint:
    words = _words(heading)
    if known := _vocabulary().get(words):
        return known
    return next((Hint(role, KEYWORD) for role, pattern in _KEYWORDS.items() if pattern.search(words)), Hint())


@lru_cache(maxsize=4096)
def is_summary(text: str) -> bool:
    """Whether a row that is labelled so says that it is a total, an average, or what was left on the horses."""
    return bool(_summary_pattern().fullmatch(text))


def is_total_word(text: str) -> bool:
    """A summary's label that is a single word, and so could also be someone's name."""
    return text.casefold() in _phrases("total")


def is_bookkeeping(heading: str) -> bool:
    """Whether the heading is likelier to be about the table than to be someone's name."""
    words = " ".join(word for word in tokens(heading) if not word.isdigit())
    role, rank = hint(heading)
    is_label = role in LABELS and rank < KEYWORD
    return is_label or speaks_of(heading, "measure") or is_summary(heading) or bool(_BOOKKEEPING.fullmatch(words))


@lru_cache(maxsize=4096)
def speaks_of(heading: str, topic: str) -> bool:
    words = " ".join(tokens(heading))
    return any(f" {phrase} " in f" {words} " for phrase in _phrases(topic))


def role_added(heading: str) -> Role | None:
    """If it speaks of chips that were taken off the table, or were bought or borrowed."""
    if speaks_of(heading, "taken off"):
        return Role.ADDED_TO_COUNT
    return Role.ADDED_TO_STAKE if speaks_of(heading, "bought") else None


def _words(heading: str) -> str:
    found = tokens(re.sub(r"(?<=.)[(\[].*[)\]]", " ", heading))
    words = " ".join(word for word in found if not word.isdigit() and word not in {"no", "nr", "num", "number", "n"})
    numbered = any(word.isdigit() for word in found) and words != "player id"
    return re.sub(r"^(?:player|p|seat) (?=.)", "", words) if numbered else words  # "Player 2 chips" holds chips


def _in_every_language(message: object) -> list[str]:
    words = []
    for language in LANGUAGES:
        with translation.override(language):
            words += [" ".join(tokens(each)) for each in str(message).split(",")]
    return list(dict.fromkeys(words))


@cache
def _phrases(topic: str) -> list[str]:
    return _in_every_language(_TOPICS[topic])


@cache
def _vocabulary() -> dict[str, Hint]:
    known = dict.fromkeys(_in_every_language(_VAGUE), Hint(Role.CHIPS, VAGUE))
    for role, untranslated in (dict.fromkeys(_HEADINGS, "") | _UNTRANSLATED).items():
        headings = [*_in_every_language(_HEADINGS.get(role, "")), *untranslated.split(", ")]
        known |= {heading: Hint(role, min(rank, KEYWORD - 1)) for rank, heading in enumerate(headings) if heading}
    return known


@cache
def _summary_pattern() -> re.Pattern[str]:
    return re.compile(_SUMMARY % "|".join(map(re.escape, _phrases("total"))), re.IGNORECASE)
