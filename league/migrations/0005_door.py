from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import tables.keys
from league.names import sort_key


def fill_sort_keys(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("league", "Player").objects.using(schema_editor.connection.alias)
    for pk, name in list(players.values_list("pk", "name")):
        players.filter(pk=pk).update(sort_key=sort_key(name))


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0004_imports"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={
                "ordering": ["sort_key", "key", "tag"],
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.AddField(
            model_name="attendance",
            name="replied_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="sort_key",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="programme",
            name="capacity",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="programme",
            name="door_key",
            field=models.CharField(max_length=32, null=True, unique=True),
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=tables.keys.new_key, max_length=32, unique=True)),
                ("typed", models.CharField(blank=True, max_length=80)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="arrivals", to="league.night"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="arrivals",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.RunPython(fill_sort_keys),
    ]
