import pytest

from league.models import Player
from league.players.pasting import read_roster
from league.players.roster import add_players


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Tom Hay\ttom@example.org", [("Tom Hay", "tom@example.org")]),
        ("Tom Hay tom@example.org", [("Tom Hay", "tom@example.org")]),
        ('"Hay, Tom" <tom@example.org>,', [("Hay, Tom", "tom@example.org")]),
        ("Tom Hay; +44 (0)1632 960 000", [("Tom Hay", "+44 (0)1632 960 000")]),
        ("tom@example.org\tTom\tHay\t01632 960000", [("Tom Hay", "tom@example.org, 01632 960000")]),
        ("Name\tE-mail\r\nAnn\task her brother\r\nBo\t\r\n", [("Ann", "ask her brother"), ("Bo", "")]),
        ("name,contact\nAnn,ann@example.org", [("Ann", "ann@example.org")]),
        ("Ann\tann@example.org\nBo\tvia Ann\nCy", [("Ann", "ann@example.org"), ("Bo", "via Ann"), ("Cy", "")]),
        (
            "Tom (senior)\nPlayer 007\nHay, Tom\nName",
            [(name, "") for name in ("Tom (senior)", "Player 007", "Hay, Tom", "Name")],
        ),
    ],
)
def test_a_contact_is_told_from_a_name(text, read):
    assert read_roster(text) == read


def test_a_member_gains_a_contact_and_never_loses_one(db):
    add_players("Ann\nBo bo@example.org", "ann")
    assert add_players("ann ann@example.org\nBo other@example.org", "ann") == ([], ["ann", "Bo"])
    assert list(Player.objects.values_list("contact", flat=True)) == ["ann@example.org", "bo@example.org"]
