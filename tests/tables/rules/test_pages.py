from dataclasses import fields, replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from engine.rules import CHOICES, PRESETS, Rules
from tables.rules.form import RulesForm, form_values
from tables.rules.pace import club_pace
from tables.rules.sheet import sections
from tests.club import a_match, play

ONE_CHANGE_EACH = [
    *({key: choice} for key, choices in CHOICES.items() for choice in choices[1:]),
    *({key: 3} for key in ("chips", "ante", "bet", "rounds", "raise_every", "per_card")),
    {"dealer_doubles": True},
    {"dummy_swap": True},
    {"rounds": None},
]


def sent(rules, **more):
    return {key: value for key, value in (form_values(rules) | more).items() if value is not None}


def test_every_rule_is_tried_below():
    assert {key for change in ONE_CHANGE_EACH for key in change} | {"horses"} == {each.name for each in fields(Rules)}


@pytest.mark.parametrize("change", ONE_CHANGE_EACH)
def test_every_rule_can_be_set_in_the_form_and_shows_on_the_sheet(change):
    rules = replace(Rules(), **change)
    form = RulesForm(sent(rules), PRESETS["Michigan"])
    assert (form.is_valid(), form.rules) == (True, rules)
    assert sections(rules) != sections(Rules())


def test_the_sheet_leaves_out_what_the_rules_do_not_use():
    text = " ".join(line for _heading, lines in sections(PRESETS["Michigan"]) for line in lines)
    assert "centre" not in text
    assert "The dealer bets double: 2 chips" in text


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"ante": 0, "bet": 0}, "no stakes"),
        ({"horse2": "AH"}, "A♥ is chosen more"),
        ({"rounds": ""}, "how many rounds"),
    ],
)
def test_rules_that_cannot_work_get_the_reason_in_place_of_a_forecast(helper_client, values, cause):
    assert cause in helper_client.get(reverse("forecast"), sent(Rules(), table_size=4, **values)).text


@pytest.mark.parametrize("rounds", ["0", "many", "99999999"])
def test_the_hidden_number_of_rounds_is_ignored_for_last_player_standing(rounds):
    form = RulesForm(sent(Rules(rounds=None), rounds=rounds), Rules())
    assert (form.is_valid(), form.rules) == (True, Rules(rounds=None))


@pytest.mark.parametrize("rounds", [1, 10])
def test_less_time_than_a_round_takes_gets_no_suggestion(admin_client, rounds):
    page = admin_client.get(reverse("forecast"), sent(Rules(rounds=rounds), table_size=4, minutes=2)).text
    assert "not enough time for even one round" in page
    assert "Use this" not in page


def test_a_match_that_will_not_fit_is_offered_a_setting_that_does(admin_client):
    page = admin_client.get(reverse("forecast"), sent(Rules(rounds=None), table_size=6, minutes=180)).text
    assert "This may not fit in 180 minutes." in page
    assert "Raise the ante every 5 rounds: about 36 rounds, 108 min." in page


def test_a_forecast_that_reaches_its_bound_says_so(admin_client):
    page = admin_client.get(reverse("forecast"), sent(Rules(rounds=None, chips=1000), table_size=3)).text
    assert "more than 2,000 rounds" in page
    assert "stopped at its limit" in page


def test_the_pace_is_the_clubs_own_once_enough_rounds_were_entered_as_they_were_played(admin_client):
    match = play(a_match(chips=100, rounds=12), *[{"backs": ["AH"] * 3, "out": 0}] * 12)
    assert club_pace() == (3, False)
    start = timezone.now()
    for number in range(1, 13):
        match.entries.filter(round=number).update(at=start + timedelta(minutes=2 * number + 40 * (number == 12)))
    assert club_pace() == (2, True)
    assert "20 min" in admin_client.get(reverse("forecast"), sent(Rules(), table_size=4)).text
