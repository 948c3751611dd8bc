import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.urls import reverse

from tables.ledger import guard_lifted
from tables.models import Transfer
from tests.club import WORKED, a_match, audit_problems, play, settle

pytestmark = pytest.mark.django_db

COLUMNS = "match_id, entry_id, line, reversal, round, source, target, chips, reason"
OWN_TRICK = {
    "sqlite": "INSERT OR REPLACE INTO tables_transfer SELECT * FROM tables_transfer",
    "postgresql": "SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE tables_transfer",
}


@pytest.fixture
def match():
    match = play(a_match(rounds=2), *WORKED)
    settle()
    return match


def copy_of_first(**changes):
    chosen = ", ".join(changes.get(column, column) for column in COLUMNS.split(", "))
    return f"INSERT INTO tables_transfer ({COLUMNS}) SELECT {chosen} FROM tables_transfer ORDER BY id LIMIT 1"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE tables_transfer SET chips = 99",
        "DELETE FROM tables_transfer",
        OWN_TRICK[connection.vendor],
        copy_of_first(),
        copy_of_first(line="77", chips="0"),
        copy_of_first(line="77", chips="-1"),
        copy_of_first(line="77", target="source"),
    ],
)
def test_the_database_refuses_to_bend_the_ledger(match, statement):
    before = list(Transfer.objects.values())
    with pytest.raises(IntegrityError), transaction.atomic():
        connection.cursor().execute(statement)
    assert list(Transfer.objects.values()) == before


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE tables_transfer SET chips = 2 WHERE reason = 'claim' AND round = 1", "transfers of round 1 differ"),
        ("DELETE FROM tables_transfer WHERE reason = 'out'", "centre holds 6 in the ledger"),
        ("UPDATE tables_transfer SET round = 2 WHERE round = 1", "transfers of round 1 differ"),
        (copy_of_first(line="77"), "seat:0 holds 20 in the ledger, but a replay gives 10"),
        ("UPDATE tables_seat SET place = 1", "the result of seat 1 (East) differs"),
        ("UPDATE tables_entry SET posted = false WHERE round = 2", "round 2 is missing from the ledger"),
        ("UPDATE tables_entry SET event_json = '{}' WHERE round = 2", "can't be replayed"),
        ("UPDATE tables_match SET state_json = '{}'", "can't be read"),
        ("UPDATE tables_match SET status = 'playing'", "status differ"),
    ],
)
def test_audit_finds_what_was_tampered_with_anyway(match, statement, finding, capsys):
    assert audit_problems() == []
    connection.check_constraints()
    with guard_lifted(connection):
        connection.cursor().execute(statement)
    with pytest.raises(CommandError, match="1 of 1 matches differ"):
        call_command("audit")
    assert finding in capsys.readouterr().out


def test_the_page_shows_balances_that_carry_from_page_to_page(admin_client):
    match = play(a_match(chips=100, rounds=50), *[{"backs": ["AH"] * 3, "out": 0}] * 50)
    settle()
    page = admin_client.get(reverse("match-ledger", args=[match.pk]), {"page": 2})
    assert [chips for _name, chips in page.context["balances"]] == [150, 0, 0, 150, 0, 0, 0, 0]
    assert page.context["rows"][-1][1:] == ("Centre", match.labels[0], "Going out", 0, 150)
    assert "Chips on the table: 300. Handed out by the bank: 300." in page.text
