from decimal import Decimal
from itertools import pairwise

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from league.languages import CODES
from league.money.currency import Currency
from league.money.sharing import share_money, share_texts
from league.standings.ranking import ranked


@pytest.mark.parametrize("language", CODES)
@pytest.mark.parametrize(
    ("code", "amount", "spellings"),
    [
        ("GBP", "2.5", ["2.50", "2,50", "£2.50", " £ 2,5 ", "2.50 gbp", "2․50", "２.５０"]),
        ("GBP", "1234.5", ["1,234.50", "1.234,50", "1 234,50", "1\xa0234.5"]),
        ("GBP", "0.5", [".5", "0,50"]),
        ("", "2.5", ["2.50", "€2,50"]),
        ("AUD", "2", ["$2", "A$2"]),
        ("RUB", "150", ["150 ₽", "150,00"]),
        ("AMD", "1500", ["1500", "1,500", "1.500", "1 500 ֏", "1500.00"]),
        ("KWD", "2.5", ["2.500", "2,5"]),
    ],
)
def test_an_amount_is_the_same_however_it_is_typed(language, code, amount, spellings):
    with translation.override(language):
        assert {Currency(code).read(typed) for typed in spellings} == {Decimal(amount)}


@pytest.mark.parametrize(
    ("code", "typed", "cause"),
    [
        ("GBP", "1,500", "Is “1,500” 1.5 or 1500?"),
        ("GBP", "2.505", "2.505 or 2505"),
        ("AMD", "2.50", "the smallest is ֏1"),
        ("GBP", "0.005", "the smallest is £0.01"),
        ("GBP", "9" * 30, "from nothing to"),
        *(
            ("GBP", typed, "not an amount")
            for typed in ("€2", "-2", "NaN", "1e3", "2 50", "50p", "1,2,3", "", "9" * 99)
        ),
    ],
)
def test_what_could_be_misread_is_refused_with_the_cause(code, typed, cause):
    with pytest.raises(Refusal) as refused:
        Currency(code).read(typed)
    assert cause in str(refused.value)


def test_amounts_are_shown_with_the_digits_of_the_coins():
    shown = [Currency(code).show(Decimal(-1500)) for code in ("GBP", "AMD", "CHF", "")]
    assert shown == ["−£1,500.00", "−֏1,500", "−CHF\xa01,500.00", "−1,500.00"]
    with translation.override("ru"):
        assert Currency("RUB").show(Decimal("2.5")) == "2,50\xa0₽"


@given(
    st.integers(0, 10**6),
    st.lists(st.integers(0, 100), max_size=5),
    st.sampled_from(["0.01", "0.1", "5"]),
    st.lists(st.integers(0, 4), max_size=9),
)
def test_prizes_are_round_and_never_exceed_their_fund(pence, cuts, round_to, scores):
    edges, fund, step = [0, *sorted(cuts), 100], Decimal(pence) / 100, Decimal(round_to)
    shares = [Decimal(high - low) for low, high in pairwise(edges)]
    amounts = share_money(fund, shares, step, ranked(dict(enumerate(scores)))).values()
    assert sum(amounts) <= fund and all(amount > 0 and amount % step == 0 for amount in amounts)
    if len(scores) >= len(shares):
        assert fund - sum(amounts) < step * len(scores)


def test_equals_are_told_all_the_prizes_that_they_share():
    places = {10: 1, 11: 2, 12: 2, 13: 4}
    assert share_texts(["Cup", "Wine", "Cards"], places) == {10: "Cup", 11: "Wine / Cards", 12: "Wine / Cards", 13: ""}
