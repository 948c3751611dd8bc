from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def mark_those_who_cannot_have_moved(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Moves were not recorded, so everyone who opened their seat keeps their result, unless no round was played."""
    alias = schema_editor.connection.alias
    seats, entries = (apps.get_model("tables", name).objects.using(alias) for name in ("Seat", "Entry"))
    played = entries.filter(kind="round", match__dealt=True).values("match")
    unplayed = Q(match__status="finished") & ~Q(match__in=played)
    seats.filter(Q(link__device="") | unplayed, link__isnull=False).update(
        took_part=False, place=None, chips=None, net_chips=None, horses_won=0, biggest_pot=0
    )
    # A table that was paused with only its last deal to come is looked at again.
    ended = entries.filter(kind__in=["time_called", "leave"]).values("match")
    tables = apps.get_model("tables", "DealtTable").objects.using(alias)
    tables.filter(match__status="playing", match__in=ended).update(seen_version=0)


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_out_of_step")]

    operations = [
        migrations.AddField("seat", "took_part", models.BooleanField(db_default=True, default=True)),
        migrations.RunPython(mark_those_who_cannot_have_moved, migrations.RunPython.noop),
    ]
