import re
from typing import Any

from django.db import migrations


def titles_as_facts(apps: Any, schema_editor: Any) -> None:
    """The club only ever gave two kinds of title, both in English."""
    matches = apps.get_model("tables", "Match").objects.using(schema_editor.connection.alias)
    for title in list(matches.order_by().values_list("title", flat=True).distinct()):
        if table := re.fullmatch(r"Table (\d+), sitting (\d+)", title):
            fact = {"kind": "table", "values": {"number": int(table[1]), "sitting": int(table[2])}}
        elif title == "Practice table":
            fact = {"kind": "practice_table", "values": {}}
        else:
            continue
        matches.filter(title=title).update(title="", title_fact=fact)


class Migration(migrations.Migration):
    dependencies = [("league", "0001_initial"), ("tables", "0004_facts")]
    operations = [migrations.RunPython(titles_as_facts)]
