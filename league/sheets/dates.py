"""Dates as people and spreadsheets spell them, and the night that each belongs to."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise

from dateutil import parser
from dateutil.relativedelta import relativedelta

from league.seasons.current import DAWN, club_today
from league.sheets.cells import plain
from league.sheets.headings import LANGUAGES

ORDERS = {"day": "%d %m %Y", "month": "%m %d %Y", "year": "%Y %m %d"}  # which of three numbers comes first

_LANGUAGES = (*LANGUAGES, "de", "fr", "es", "nl")
_TIME = re.compile(r"(?:,? (?:(?:at|в|ժամը|um) )?|T)(\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m)?).*$", re.IGNORECASE)
_NUMBERS = re.compile(r"(?:[^\W\d]+[.,]* )?(\d{1,4})([-/. 年]) ?(\d\d?)(?:[-/. 月] ?(\d{1,4}))?(?:[.日]| ?[гթ]\.?)?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)  # noqa: DTZ001
_YEARS = range(1900, 2200)
_WINDOWS_MONTHS = {  # which the Unicode locale data abbreviates otherwise
    "ru": "янв фев мар апр май июн июл авг сен окт ноя дек",
    "hy": "հնվ փտվ մրտ ապր մյս հնս հլս օգս սպտ հկտ նյմ դկտ",
}


@lru_cache(maxsize=4096)
def without_time(text: str) -> str:
    return _TIME.sub("", plain(text))


def is_time(text: str) -> bool:
    return bool(_TIME.match(f" {text}"))


def in_small_hours(time: str) -> bool:
    return is_time(time) and night_of(f"2000-01-02 {time}") == datetime.date(2000, 1, 1)


def is_serial(text: str) -> bool:
    """Whether it is the number that a spreadsheet keeps for a date of this century."""
    return bool(_SERIAL.fullmatch(text)) and "36526" <= text < "73051"


@lru_cache(maxsize=4096)
def looks_like_date(text: str) -> bool:
    """Also one with no year, or with a day that its month lacks. A serial number looks like a number."""
    bare = without_time(text)
    if found := _NUMBERS.fullmatch(bare):
        return found[2] != " " and (bool(found[4]) or found[2] == "/")
    return not _SERIAL.fullmatch(bare) and _day(bare, "day", 2000) is not None


@lru_cache(maxsize=4096)
def night_of(text: str, order: str = "day", since: datetime.date | None = None) -> datetime.date | None:
    """A date without its year can only be read as the first such `since` a given one."""
    bare = without_time(text)
    moment = _day(bare, order)
    if not moment and since:
        days = (_day(bare, order, year) for year in (since.year, since.year + 1))
        moment = next((day for day in days if day and day.date() >= since), None)
    if not moment or moment.year not in _YEARS:
        return None
    if time := _TIME.search(plain(text)):
        with suppress(ValueError):
            moment = parser.parse(time[1], default=moment)
    # A bare midnight is how programs write a date that has no time.
    return (moment - DAWN if moment.time() != datetime.time() else moment).date()


def lacks_year(text: str) -> bool:
    since = datetime.date(2000, 1, 1)
    return not any(night_of(text, order) for order in ORDERS) and any(night_of(text, order, since) for order in ORDERS)


def year_start(texts: Iterable[str], order: str, given: datetime.date) -> datetime.date:
    """Where the twelve months begin in which dates with no year fall, so that each is closest to the next in the sheet.

    That is at the `given` date, unless 6 March comes after 13 March, and so would be nearly a year later.
    """
    dates = [
        date for text in texts if not night_of(text, order) and (date := night_of(without_time(text), order, given))
    ]
    days = [date.toordinal() for date in dict.fromkeys(dates)]

    def distance(end: datetime.date) -> int:
        moved = (day - 365 * (day >= end.toordinal()) for day in days)
        return sum(abs(two - one) for one, two in pairwise(moved))

    year = relativedelta(years=1)
    in_one_year = all(date.year == given.year for date in dates)
    return given if in_one_year else min([given + year, *sorted(dates)], key=distance) - year


def possible_orders(texts: Iterable[str], since: datetime.date | None = None) -> list[str]:
    """The orders that read most of these dates, each in its own way. One 16/01/2026 settles what 03/04/2026 means."""
    doubtful = [
        text
        for text in sorted({without_time(text) for text in texts})
        if (found := _NUMBERS.fullmatch(text)) and len(found[1]) < 3
    ]
    read = {order: [night_of(text, order, since) for text in doubtful] for order in ORDERS}
    fewest = min(dates.count(None) for dates in read.values())
    orders = [order for order, dates in read.items() if dates.count(None) == fewest]
    if orders[-1] == "year" and len(orders) > 1 and not _year_may_be_first(read["year"], read[orders[0]], doubtful):
        orders.pop()
    return [order for at, order in enumerate(orders) if all(read[order] != read[other] for other in orders[:at])]


def _year_may_be_first(first: list[datetime.date | None], last: list[datetime.date | None], texts: list[str]) -> bool:
    """Any 16/01/26 could be 26 January 2016. It is worth asking only if that makes a likelier season."""
    one, other, today = sorted(filter(None, first)), sorted(filter(None, last)), club_today()
    if not one or not other or one[-1].year > today.year + 1:
        return False
    years, other_years = one[-1].year - one[0].year, other[-1].year - other[0].year
    if years != other_years and max(years, other_years) > 1:
        return years < other_years
    recent = one[-1].year >= today.year - 3 and "-" in texts[0]
    return recent or not one[-1].year - 5 < other[-1].year <= today.year + 1


def _day(text: str, order: str, year: int | None = None) -> datetime.datetime | None:
    """`year` is for a date that gives none."""
    with suppress(ValueError):
        if _SERIAL.fullmatch(text):
            return _EXCEL_EPOCH + datetime.timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        if re.fullmatch(r"\d{8}", text):
            return datetime.datetime.fromisoformat(text)
        if (found := _NUMBERS.fullmatch(text)) and (found[4] or not text[0].isalpha()):
            # Not dateutil, which quietly swaps the day and the month when the order asked for doesn't fit.
            parts = [found[1], found[3], found[4] or str(year)]
            pattern = ORDERS["year" if len(parts[0]) == 4 else order]
            short = len(parts[0 if pattern == ORDERS["year"] else 2]) == 2
            return datetime.datetime.strptime(" ".join(parts), pattern.replace("Y", "y") if short else pattern)  # noqa: DTZ007
    if len(text) > 50 or not _may_name_a_month(text):
        return None
    return next(_spelled_out(text, order == "year", year), None)


def _may_name_a_month(text: str) -> bool:
    """Spares "Table 2" and "Player 12" a try in every language."""
    words, numbers = re.findall(r"[^\W\d]{3,}", text), re.findall(r"\d+", text)
    if len(words) == len(numbers) == 1 and not text[0].isdigit():
        return bool(_parser("en").info.month(words[0]))
    return bool(words and numbers)


def _spelled_out(text: str, yearfirst: bool, year: int | None) -> Iterator[datetime.datetime]:
    # dateutil fills in what is missing from its default, so a whole date is one that two defaults agree on.
    defaults = [datetime.datetime(year or leap, month, month) for leap, month in ((2000, 1), (2004, 3))]  # noqa: DTZ001
    for language in _LANGUAGES:
        with suppress(ValueError, ArithmeticError):
            one, other = (
                _parser(language).parse(text, default, ignoretz=True, dayfirst=not yearfirst, yearfirst=yearfirst)
                for default in defaults
            )
            if one == other:
                yield one


@cache
def _parser(language: str) -> parser.parser:
    """dateutil, with the language's words from the Unicode locale data."""
    if language == "en":
        return parser.parser()
    from babel import Locale  # noqa: PLC0415 - only sheets with words in their dates need it

    locale, short = Locale.parse(language), _WINDOWS_MONTHS.get(language, "").split()

    def spellings(names: object, number: int) -> tuple[str, ...]:
        forms = ((context, width) for context in ("format", "stand-alone") for width in ("wide", "abbreviated"))
        return tuple(names[context][width][number].rstrip(".") for context, width in forms)  # type: ignore[index]

    class Words(parser.parserinfo):
        MONTHS = [(*spellings(locale.months, at + 1), *short[at : at + 1]) for at in range(12)]  # type: ignore[misc]
        WEEKDAYS = [spellings(locale.days, day) for day in range(7)]  # type: ignore[misc]
        # The words of the language's own long date, such as one for "year".
        JUMP = [*parser.parserinfo.JUMP, *re.findall(r"\b(?![dMy]+\b)[^\W\d]+", locale.date_formats["long"].pattern)]

    return parser.parser(Words())
