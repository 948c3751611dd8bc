"""Reading and writing amounts in the club's currency. Needs no database."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel import Locale, numbers
from babel.core import get_global
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.languages import CODES, ENGLISH

LARGEST = Decimal(10**9)

_LONGEST_TYPED = 40
_SPACED_THOUSANDS = re.compile(r"[0-9]{1,3}( [0-9]{3})+([.,][0-9]+)?")
_POINT_AND_COMMA = ("en", "de")  # locales that write 1,234.50 and 1.234,50


@dataclass(frozen=True)
class Currency:
    code: str = ""  # empty until the club names one

    @property
    def digits(self) -> int:
        """Those of its coins, where a bank would have more: drams have none."""
        fractions = get_global("currency_fractions")
        return fractions.get(self.code, fractions["DEFAULT"])[2]

    @property
    def unit(self) -> Decimal:
        return Decimal(1).scaleb(-self.digits)

    @property
    def sign(self) -> str:
        return min(_signs(self.code), key=len) if self.code else ""

    def plain(self, amount: Decimal | int) -> Decimal:
        """With just the currency's decimals, for scripts and spreadsheets."""
        return Decimal(amount).quantize(self.unit) + 0  # adding takes the sign off a zero

    def show(self, amount: Decimal | int) -> str:
        """In the reader's language."""
        locale = Locale.parse(to_locale(get_language() or ENGLISH))
        pattern = locale.currency_formats["standard"].pattern.partition(";")[0]
        pattern = pattern.replace(".00", f".{'0' * self.digits}".rstrip(".")).replace("¤", "§")
        sign = self.sign + "\xa0" * (pattern.startswith("§#") and self.sign[-1:].isalpha())
        shown = numbers.format_decimal(abs(Decimal(amount)), pattern, locale).replace("§", sign).strip()
        return "−" * (amount < 0) + shown

    def check(self, amount: Decimal) -> Decimal:
        if not 0 <= amount <= LARGEST:
            raise Refusal(_("An amount can be from nothing to %(most)s."), most=self.show(LARGEST))
        if amount % self.unit:
            message = _("%(amount)s can't be paid in coins: the smallest is %(unit)s.")
            raise Refusal(message, amount=f"{amount.normalize():f}", unit=self.show(self.unit))
        return amount

    def read(self, typed: str) -> Decimal:
        """As a person types it, in any language: 2,50 and 2.50 and £2.50 are the same."""
        figures = self._without_sign(unicodedata.normalize("NFKC", typed).strip())
        if _SPACED_THOUSANDS.fullmatch(figures):
            figures = figures.replace(" ", "")
        readings = _readings(figures) if len(figures) <= _LONGEST_TYPED else []
        if not readings:
            message = _("“%(typed)s” is not an amount. Write it like %(example)s.")
            raise Refusal(message, typed=typed[:_LONGEST_TYPED], example=self.show(Decimal(250) * self.unit))
        if len(readings) == 1 or not self.digits:  # with no decimals, a mark can only part the thousands
            return self.check(readings[-1])
        if self.digits == 3 and "." in figures:
            return self.check(readings[0])
        message = _("Is “%(typed)s” %(small)s or %(large)s? Write it as one of those.")
        small, large = (f"{each.normalize():f}" for each in readings)
        raise Refusal(message, typed=typed, small=small, large=large)

    def _without_sign(self, text: str) -> str:
        if not self.code:
            return "".join(char for char in text if unicodedata.category(char) != "Sc").strip()
        signs = {part for sign in _signs(self.code) for part in (sign, re.sub("[A-Z]", "", sign)) if part}
        either = "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))
        return re.sub(f"^({either})|({either})$", "", text, flags=re.IGNORECASE).strip()


def currencies_in_use() -> set[str]:
    territories = get_global("territory_currencies")
    return {code for territory in territories for code in numbers.get_territory_currencies(territory)}


def currency_name(code: str) -> str:
    return numbers.get_currency_name(code, locale=to_locale(get_language() or ENGLISH))


@cache
def _signs(code: str) -> tuple[str, ...]:
    return (*(numbers.get_currency_symbol(code, to_locale(language)) for language in CODES), code)


def _readings(figures: str) -> list[Decimal]:
    """The smallest first."""
    found = set()
    for locale in _POINT_AND_COMMA if re.fullmatch("[0-9.,]*[0-9]", figures) else ():
        with suppress(numbers.NumberFormatError):
            found.add(numbers.parse_decimal(figures, locale, strict=True))
    return sorted(found)
