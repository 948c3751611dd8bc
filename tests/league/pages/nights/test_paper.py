import pytest

from league.seasons.house_rules import set_night_rules
from tests.club import a_night

ASKED = {"bet": "horse that they back", "spread": "chips on each horse", "cards": "cards left", "deal": "Last deal"}


@pytest.mark.parametrize(
    ("rules", "asked"),
    [
        ({}, {"bet"}),
        ({"betting": "every_horse", "per_card": 1}, {"cards"}),
        ({"betting": "spread", "leftover": "deal_off"}, {"spread", "deal"}),
        ({"bet": 0}, set()),
    ],
)
def test_a_score_sheet_asks_only_for_what_the_rules_need(admin_client, rules, asked):
    night = a_night()
    set_night_rules(night.pk, night.rules.changed(rules), "ann")
    page = admin_client.get(f"/admin/nights/{night.pk}/score-sheets/").text
    assert {what for what, words in ASKED.items() if words in page} == asked
