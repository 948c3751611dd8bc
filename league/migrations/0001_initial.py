import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tables.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key_hash", models.CharField(max_length=64, unique=True)),
                ("organiser", models.BooleanField()),
                ("by", models.CharField(blank=True, max_length=200)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField(verbose_name="date")),
                ("starts_at", models.TimeField(blank=True, null=True, verbose_name="starts at")),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("closed", "Closed"), ("cancelled", "Cancelled")],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("rule_changes", models.JSONField(blank=True, default=dict)),
            ],
            options={
                "verbose_name": "night",
                "verbose_name_plural": "nights",
                "ordering": ["-date", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, unique=True, verbose_name="name")),
                ("rules_json", models.JSONField(blank=True, default=dict)),
                (
                    "scheme",
                    models.CharField(
                        choices=[
                            ("opponents_beaten", "Opponents beaten"),
                            ("by_place", "By place"),
                            ("net_chips", "Net chips"),
                        ],
                        default="opponents_beaten",
                        max_length=20,
                        verbose_name="points scheme",
                    ),
                ),
                ("place_points", models.JSONField(blank=True, default=list, verbose_name="points by place")),
                (
                    "attendance_points",
                    models.DecimalField(decimal_places=2, default=0, max_digits=6, verbose_name="points for attending"),
                ),
                (
                    "best_nights",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="best nights counted"),
                ),
                ("published", models.BooleanField(default=False, verbose_name="published")),
                ("closed", models.BooleanField(default=False, verbose_name="closed")),
            ],
            options={
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("key", models.TextField(editable=False)),
                (
                    "tag",
                    models.CharField(
                        blank=True,
                        help_text="Only for people who share a name, such as “senior”. It is shown after the name.",
                        max_length=40,
                        verbose_name="told apart as",
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="A phone number or email address. Never public.",
                        max_length=200,
                        verbose_name="contact",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Keeps their results, but is no longer offered at the door.",
                        verbose_name="retired",
                    ),
                ),
                ("link_key", models.CharField(default=tables.keys.new_key, editable=False, max_length=32, unique=True)),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
                "ordering": ["key", "tag"],
                "constraints": [models.UniqueConstraint(fields=("key", "tag"), name="namesakes_are_told_apart")],
            },
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(unique=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="league.player"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
            },
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="practices", to="league.player"
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tables.seat"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Programme",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table_size", models.PositiveSmallIntegerField(default=5)),
                ("sittings", models.PositiveSmallIntegerField(default=3)),
                ("minutes", models.PositiveSmallIntegerField(default=40)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="programme", to="league.night"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="night",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="nights",
                to="league.season",
                verbose_name="season",
            ),
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(null=True)),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("mix", "Mix: meet new people"),
                            ("night_order", "By tonight's standing"),
                            ("season_order", "By the season's standing"),
                            ("night_final", "Final table of tonight's best"),
                            ("season_final", "Final table of the season's best"),
                        ],
                        max_length=20,
                    ),
                ),
                ("tables", models.JSONField()),
                ("made_for", models.JSONField()),
                ("drawn", models.JSONField(default=list)),
                ("later", models.JSONField(default=list)),
                ("minutes", models.PositiveSmallIntegerField(default=0)),
                ("clock_from", models.DateTimeField(default=django.utils.timezone.now)),
                ("paused_at", models.DateTimeField(null=True)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sittings", to="league.night"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sitting", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("replaced", models.BooleanField(default=False)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="table", to="tables.match"
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tables", to="league.night"
                    ),
                ),
            ],
            options={
                "ordering": ["sitting", "number", "id"],
            },
        ),
        migrations.CreateModel(
            name="Participation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="participation", to="tables.seat"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="participations", to="league.player"
                    ),
                ),
                (
                    "substitute",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="substitutions",
                        to="league.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participations",
                        to="league.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("coming", models.BooleanField(null=True)),
                ("here", models.BooleanField(null=True)),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendances",
                        to="league.night",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attendances", to="league.player"
                    ),
                ),
                (
                    "back_from",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="league.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableCard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "code",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="card", to="tables.tablecode"
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="league.night"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(fields=("season", "date"), name="one_night_per_date"),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(fields=("night", "number"), name="one_sitting_per_number"),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number", None)), fields=("night",), name="one_draft_per_night"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("replaced", False)),
                fields=("night", "sitting", "number"),
                name="one_match_per_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="participation",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_seat_per_player"),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(fields=("night", "player"), name="one_attendance_per_night"),
        ),
        migrations.AddConstraint(
            model_name="tablecard",
            constraint=models.UniqueConstraint(fields=("night", "number"), name="one_card_per_table"),
        ),
    ]
