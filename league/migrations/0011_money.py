"""The treasurer's book. Its lines are append-only, even to raw SQL, but for their player and their note.

On SQLite, a later migration that rebuilds league_bookline drops these triggers and must make them again.
"""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import league.models.money

_FIXED = 'id, kind, amount, season_id, night_id, reverses_id, "by", "at", "key"'
_WHY = "'A line of the book is never changed or deleted.'"
_REFUSE = f"BEGIN SELECT RAISE(ABORT, {_WHY}); END"
_SQL = {
    "sqlite": [
        f"CREATE TRIGGER book_line_never_updated BEFORE UPDATE OF {_FIXED} ON league_bookline {_REFUSE}",
        f"CREATE TRIGGER book_line_never_deleted BEFORE DELETE ON league_bookline {_REFUSE}",
        # INSERT OR REPLACE deletes without firing a delete trigger.
        f"""CREATE TRIGGER book_line_never_replaced BEFORE INSERT ON league_bookline
            WHEN EXISTS (SELECT 1 FROM league_bookline
                         WHERE id = NEW.id OR reverses_id = NEW.reverses_id OR "key" = NEW."key")
            {_REFUSE}""",
    ],
    "postgresql": [
        f"""CREATE FUNCTION refuse_book_line_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            RAISE integrity_constraint_violation USING MESSAGE = {_WHY}; END $$""",
        f"""CREATE TRIGGER book_line_never_changed BEFORE UPDATE OF {_FIXED} OR DELETE OR TRUNCATE ON league_bookline
            FOR EACH STATEMENT EXECUTE FUNCTION refuse_book_line_change()""",
    ],
}


def _guard(apps: Any, editor: Any) -> None:
    for statement in _SQL[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0010_history_as_facts"),
    ]

    operations = [
        migrations.CreateModel(
            name="NightFees",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subscription", league.models.money.AmountField()),
                ("table_money", league.models.money.AmountField()),
                ("guest_money", league.models.money.AmountField(null=True)),
                ("night_fund", league.models.money.AmountField()),
                ("night_shares", models.JSONField()),
                ("season_fund", league.models.money.AmountField()),
                ("season_shares", models.JSONField()),
                ("round_to", league.models.money.AmountField(null=True)),
                ("own", models.BooleanField()),
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fees", to="league.night"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SeasonFees",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subscription", league.models.money.AmountField()),
                ("table_money", league.models.money.AmountField()),
                ("guest_money", league.models.money.AmountField(null=True)),
                ("night_fund", league.models.money.AmountField()),
                ("night_shares", models.JSONField()),
                ("season_fund", league.models.money.AmountField()),
                ("season_shares", models.JSONField()),
                ("round_to", league.models.money.AmountField(null=True)),
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fees", to="league.season"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Treasury",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("currency", models.CharField(blank=True, max_length=3)),
                ("fees_since", models.DateField(null=True)),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_treasury")],
            },
        ),
        migrations.CreateModel(
            name="BookLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("payment", "Payment"),
                            ("refund", "Refund"),
                            ("waiver", "Waiver"),
                            ("income", "Income"),
                            ("expense", "Expense"),
                            ("prize", "Prize"),
                        ],
                        max_length=10,
                    ),
                ),
                ("amount", league.models.money.AmountField()),
                ("note", models.CharField(blank=True, max_length=200)),
                ("by", models.CharField(max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("key", models.CharField(max_length=64, null=True, unique=True)),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="book_lines",
                        to="league.night",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="book_lines",
                        to="league.player",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="league.bookline",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="book_lines", to="league.season"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("amount__gt", 0), ("reverses", None)),
                            models.Q(("amount__lt", 0), ("reverses__isnull", False)),
                            _connector="OR",
                        ),
                        name="only_a_reversal_is_negative",
                    )
                ],
            },
        ),
        migrations.RunPython(_guard),
    ]
