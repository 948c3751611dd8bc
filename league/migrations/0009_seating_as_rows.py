from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def seating_as_rows(apps: Any, schema_editor: Any) -> None:
    """A sitting kept its players' ids in JSON, where a merge or a deletion left some that are nobody's."""
    sittings, players, seats, attendances, candidates, tie_breaks = (
        apps.get_model("league", name)._base_manager.using(schema_editor.connection.alias)
        for name in ("Sitting", "Player", "Participation", "Attendance", "Candidate", "TieBreak")
    )
    known = set(players.values_list("pk", flat=True))
    for sitting in list(sittings.all()):
        cut, taken = sitting.cut or {}, dict(sitting.made_for)
        ranks = dict(cut.get("ranks", taken))
        places = {who: (number, seat) for number, at in enumerate(sitting.tables, 1) for seat, who in enumerate(at)}
        later = [{who: number for number, at in enumerate(plan, 1) for who in at} for plan in sitting.later]
        at_night = seats.filter(table__night=sitting.night_id, table__replaced=False)
        sat = at_night.filter(table__sitting=sitting.number or 0).values_list("table__number", "seat__number", "player")
        in_seat = {(number, seat): who for number, seat, who in sat}
        rows, lost = {}, False
        for old in sorted({*ranks, *taken, *places}, key=lambda who: who in places):
            who = old if old in known else in_seat.get(places.get(old, (0, 0)))  # a merge gave the seat to the kept one
            lost |= who is None
            if who is not None:
                rows[who] = candidates.model(
                    sitting_id=sitting.pk,
                    player_id=who,
                    rank=ranks.get(old),
                    taken=old in taken,
                    tied=old in cut.get("tied", ()),
                    table=places.get(old, (None, None))[0],
                    seat=places.get(old, (None, None))[1],
                    drawn=old in sitting.drawn,
                    later_tables=[plan.get(old) for plan in later],
                )
        if sitting.stage and sitting.step == 1:
            away = set(at_night.filter(table__stage__lt=sitting.stage).values_list("player", flat=True)) - rows.keys()
            if lost:
                away &= set(attendances.filter(night=sitting.night_id, here=False).values_list("player", flat=True))
            rows |= {who: candidates.model(sitting_id=sitting.pk, player_id=who, away=True) for who in away}
        candidates.bulk_create(rows.values())
        sittings.filter(pk=sitting.pk).update(by_lot=bool(cut.get("by_lot")))
        tie_breaks.bulk_create(
            (
                tie_breaks.model(
                    night_id=sitting.night_id,
                    stage=sitting.stage,
                    player_id=row.player_id,
                    turn=1 if row.taken else None,
                    by_lot=cut["by_lot"],
                )
                for row in rows.values()
                if row.tied
            ),
            ignore_conflicts=True,
        )
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # or it refuses to alter the table


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0008_armenian_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitting",
            name="by_lot",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="breaks",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="evenings_planned",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="name",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="night",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="first_of",
                related_query_name="tournament",
                to="league.night",
            ),
        ),
        migrations.CreateModel(
            name="Continuation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="continuation", to="league.night"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="continuations",
                        to="league.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveIntegerField(null=True)),
                ("taken", models.BooleanField(default=False)),
                ("away", models.BooleanField(default=False)),
                ("tied", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("drawn", models.BooleanField(default=False)),
                ("later_tables", models.JSONField(default=list)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="candidacies", to="league.player"
                    ),
                ),
                (
                    "sitting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="league.sitting",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("sitting", "player"), name="one_candidate_per_player")],
            },
        ),
        migrations.CreateModel(
            name="TieBreak",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.PositiveSmallIntegerField(null=True)),
                ("turn", models.PositiveSmallIntegerField(null=True)),
                ("by_lot", models.BooleanField(default=False)),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tie_breaks",
                        to="league.night",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tie_breaks", to="league.player"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("night", "stage", "player"), name="one_tie_break_per_stage"),
                    models.UniqueConstraint(
                        condition=models.Q(("stage", None)), fields=("night", "player"), name="one_tie_break_per_night"
                    ),
                ],
            },
        ),
        migrations.RunPython(seating_as_rows),
        migrations.RemoveField(
            model_name="sitting",
            name="cut",
        ),
        migrations.RemoveField(
            model_name="sitting",
            name="drawn",
        ),
        migrations.RemoveField(
            model_name="sitting",
            name="later",
        ),
        migrations.RemoveField(
            model_name="sitting",
            name="made_for",
        ),
        migrations.RemoveField(
            model_name="sitting",
            name="tables",
        ),
    ]
