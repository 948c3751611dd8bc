from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils.crypto import salted_hmac

import tables.keys


def keep_calendar_uids(apps: Any, schema_editor: Any) -> None:
    """Calendars already know each night by this, which was worked out from the secret key."""
    nights = apps.get_model("league", "Night").objects.using(schema_editor.connection.alias)
    known = [
        nights.model(pk=pk, uid=salted_hmac("night", str(pk)).hexdigest()) for pk in nights.values_list("pk", flat=True)
    ]
    nights.bulk_update(known, ["uid"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0005_door"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="cancelled_by_closing",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="night",
            name="note",
            field=models.CharField(blank=True, max_length=1000, verbose_name="note"),
        ),
        migrations.AddField(
            model_name="night",
            name="planned_for",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="sequence",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="night",
            name="title",
            field=models.CharField(blank=True, max_length=100, verbose_name="title"),
        ),
        migrations.AddField(
            model_name="night",
            name="uid",
            field=models.CharField(default=tables.keys.new_key, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="night",
            name="venue",
            field=models.CharField(blank=True, max_length=200, verbose_name="venue"),
        ),
        migrations.AddField(
            model_name="night",
            name="weight",
            field=models.DecimalField(decimal_places=2, default=1, max_digits=4, verbose_name="weight"),
        ),
        migrations.AddField(
            model_name="season",
            name="group_best",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="members counted in a group"),
        ),
        migrations.AlterField(
            model_name="sitting",
            name="method",
            field=models.CharField(
                choices=[
                    ("mix", "Mix: meet new people"),
                    ("night_order", "By tonight's standing"),
                    ("season_order", "By the season's standing"),
                    ("by_group", "By group: each plays among themselves"),
                    ("night_final", "Top table of tonight's best (counts as any match)"),
                    ("season_final", "Top table of the season's best (counts as any match)"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("points", models.DecimalField(decimal_places=2, max_digits=8)),
                ("reason", models.CharField(max_length=200)),
                ("counts_from", models.DateField(null=True)),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adjustments",
                        to="league.night",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="adjustments", to="league.player"
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="adjustments", to="league.season"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=80, verbose_name="the club's name")),
                ("time_zone", models.CharField(blank=True, max_length=64, verbose_name="time zone")),
                (
                    "language",
                    models.CharField(
                        choices=[("en-gb", "English"), ("hy", "Հայերեն"), ("ru", "Русский")],
                        default="en-gb",
                        max_length=10,
                        verbose_name="the club's language",
                    ),
                ),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("guest", models.BooleanField(default=False)),
                ("group", models.CharField(blank=True, max_length=80)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="league.player"
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("season", "player"), name="one_membership_per_season")],
            },
        ),
        migrations.RunPython(keep_calendar_uids, migrations.RunPython.noop),
    ]
