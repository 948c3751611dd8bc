from typing import Any

from django.db import migrations

from league.names import sort_key

_OLD, _NEW = "եւ", "եվ"


def respell_keys(apps: Any, schema_editor: Any) -> None:
    """Սևակ and ՍԵՎԱԿ now have one key. A row whose new key is taken keeps its old one, so that two stay two."""
    players, aliases = (
        apps.get_model("league", name).objects.using(schema_editor.connection.alias) for name in ("Player", "Alias")
    )
    for player in list(players.filter(key__contains=_OLD).order_by("pk")):
        key = player.key.replace(_OLD, _NEW)
        taken = players.filter(key=key, tag=player.tag).exists()
        players.filter(pk=player.pk).update(key=player.key if taken else key, sort_key=sort_key(player.name))
    for alias in list(aliases.filter(key__contains=_OLD).order_by("pk")):
        if not aliases.filter(key=(key := alias.key.replace(_OLD, _NEW))).exists():
            aliases.filter(pk=alias.pk).update(key=key)


class Migration(migrations.Migration):
    dependencies = [("league", "0007_plain_night")]

    operations = [migrations.RunPython(respell_keys, migrations.RunPython.noop)]
