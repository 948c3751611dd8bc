"""Transfers are append-only, even to raw SQL.

On SQLite, a later migration that rebuilds tables_transfer drops these triggers and must make them again.
"""

from typing import Any

from django.db import migrations

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'A transfer is never changed or deleted.'); END"
_SQL = {
    "sqlite": [
        f"CREATE TRIGGER transfer_never_updated BEFORE UPDATE ON tables_transfer {_REFUSE}",
        f"CREATE TRIGGER transfer_never_deleted BEFORE DELETE ON tables_transfer {_REFUSE}",
        # INSERT OR REPLACE deletes without firing a delete trigger.
        f"""CREATE TRIGGER transfer_never_replaced BEFORE INSERT ON tables_transfer
            WHEN EXISTS (SELECT 1 FROM tables_transfer WHERE id = NEW.id)
              OR EXISTS (SELECT 1 FROM tables_transfer
                         WHERE entry_id = NEW.entry_id AND line = NEW.line AND reversal = NEW.reversal)
            {_REFUSE}""",
    ],
    "postgresql": [
        """CREATE FUNCTION refuse_transfer_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
           RAISE integrity_constraint_violation USING MESSAGE = 'A transfer is never changed or deleted.'; END $$""",
        """CREATE TRIGGER transfer_never_changed BEFORE UPDATE OR DELETE OR TRUNCATE ON tables_transfer
           FOR EACH STATEMENT EXECUTE FUNCTION refuse_transfer_change()""",
    ],
}


def _guard(apps: Any, editor: Any) -> None:
    for statement in _SQL[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]
    operations = [migrations.RunPython(_guard)]
