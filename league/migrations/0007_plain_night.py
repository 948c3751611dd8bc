from typing import Any

from django.db import migrations, models
from django.utils import timezone


def mark_past_nights_over(apps: Any, schema_editor: Any) -> None:
    """Those that were imported or entered table by table, have all their results, and were left open."""
    nights = apps.get_model("league", "Night").objects.using(schema_editor.connection.alias)
    played = nights.filter(date__lt=timezone.localdate(), sittings=None, tables__match__status="finished")
    nights.filter(pk__in=played.values("pk")).exclude(tables__match__status="playing").update(over=True)


class Migration(migrations.Migration):
    dependencies = [("league", "0006_seasons")]

    operations = [
        migrations.AddField("club", "final_chips", models.BooleanField(null=True)),
        migrations.AddField("club", "one_match", models.BooleanField(null=True)),
        migrations.AddField("night", "over", models.BooleanField(db_default=False, default=False, editable=False)),
        migrations.AddField("table", "only_sitting", models.BooleanField(db_default=False, default=False)),
        migrations.RunPython(mark_past_nights_over, migrations.RunPython.noop),
    ]
