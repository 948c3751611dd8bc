import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tables.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=100)),
                ("rules_json", models.JSONField()),
                ("first_dealer", models.PositiveSmallIntegerField()),
                ("dealt", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("playing", "Playing"), ("finished", "Finished"), ("void", "Void")],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("state_json", models.JSONField()),
                ("version", models.PositiveIntegerField(default=1)),
                ("settled", models.BooleanField(default=False)),
                ("closed", models.BooleanField(default=False)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="TableCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=tables.keys.new_code, max_length=7, unique=True)),
                ("key", models.CharField(default=tables.keys.new_key, max_length=32, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="DealtTable",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="dealing",
                        serialize=False,
                        to="tables.match",
                    ),
                ),
                ("practice", models.BooleanField(default=False)),
                ("move_seconds", models.PositiveSmallIntegerField(default=45)),
                ("round_json", models.JSONField(null=True)),
                ("shown_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("for_people", models.BooleanField(default=False)),
                ("seen_version", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("by", models.CharField(max_length=200)),
                ("what", models.TextField()),
                ("reason", models.TextField(blank=True)),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="tables.match",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=20)),
                ("round", models.PositiveIntegerField()),
                ("event_json", models.JSONField()),
                ("before_json", models.JSONField()),
                ("by", models.CharField(max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("posted", models.BooleanField(default=False)),
                ("due", models.BooleanField(default=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="tables.match"
                    ),
                ),
                (
                    "struck_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="struck",
                        to="tables.change",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("label", models.CharField(max_length=130)),
                ("bot", models.CharField(blank=True, max_length=20)),
                ("substitute", models.CharField(blank=True, max_length=130)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("chips", models.PositiveIntegerField(null=True)),
                ("net_chips", models.IntegerField(null=True)),
                ("horses_won", models.PositiveIntegerField(default=0)),
                ("biggest_pot", models.PositiveIntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="code",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="matches", to="tables.tablecode"
            ),
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("line", models.PositiveSmallIntegerField()),
                ("reversal", models.BooleanField(default=False)),
                ("round", models.PositiveIntegerField()),
                ("source", models.CharField(max_length=10)),
                ("target", models.CharField(max_length=10)),
                ("chips", models.PositiveIntegerField()),
                ("reason", models.CharField(max_length=12)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="tables.entry",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="transfers", to="tables.match"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=tables.keys.new_key, max_length=32, unique=True)),
                ("device", models.CharField(blank=True, max_length=64)),
                ("moved_in", models.JSONField(default=list)),
                ("away", models.BooleanField(default=False)),
                (
                    "seat",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="link", to="tables.seat"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="tables.dealttable"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("due", True)), fields=["match"], name="entries_due"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("struck_by", None)), fields=("match", "position"), name="one_entry_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "round"), ("struck_by", None)),
                fields=("match", "round"),
                name="one_entry_per_round",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_seat_per_number"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("settled", False)), fields=["changed_at"], name="unsettled_matches"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("status", "playing")), fields=["dealt"], name="matches_in_play"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(condition=models.Q(("chips__gt", 0)), name="transfer_is_positive"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("source", models.F("target")), _negated=True), name="transfer_has_two_accounts"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(fields=("entry", "line", "reversal"), name="transfer_is_posted_once"),
        ),
    ]
