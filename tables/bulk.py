"""Inserting many rows with the write lock held as briefly as can be.

`bulk_create` spends nine tenths of its time in Python, and all of it inside the transaction. Here that work is done as
rows are added, which needs no transaction; `insert` only numbers them and hands them to the database.
"""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

_AS_THEY_ARE = (models.IntegerField, models.CharField, models.TextField, models.BooleanField, models.ForeignKey)


class Rows:
    """Rows of one model. A foreign key to a row that has no id yet holds that row's position among its own `Rows`."""

    def __init__(self, model: type[models.Model]) -> None:
        self._database = connections[DEFAULT_DB_ALIAS]
        self._table = model._meta.db_table
        self._fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        self._converted = [field for field in self._fields if not isinstance(field, _AS_THEY_ARE)]
        self._defaults = {field.attname: field.get_default() for field in self._fields}
        self._rows: list[list[Any]] = []

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, **values: object) -> None:
        """By attribute name, such as `match_id`. The rest have their defaults, which are the same for all rows."""
        row = self._defaults | values
        for field in self._converted:
            if (value := row[field.attname]) is not None:
                row[field.attname] = field.get_db_prep_save(value, self._database)
        self._rows.append(list(row.values()))

    def add_model(self, instance: models.Model, **values: object) -> None:
        self.add(**{field.attname: field.pre_save(instance, True) for field in self._fields} | values)

    def insert(self, **ids_by_position: list[int]) -> list[int]:
        """Call it once, in a transaction. Returns the new ids, in order."""
        links = [(list(self._defaults).index(name), ids) for name, ids in ids_by_position.items()]
        quote = self._database.ops.quote_name
        into = f"{quote(self._table)} ({', '.join(quote(str(field.column)) for field in self._fields)}, id)"
        with self._database.cursor() as cursor:
            new_ids = self._next_ids(cursor)
            for row, pk in zip(self._rows, new_ids, strict=True):
                for at, ids in links:
                    row[at] = ids[row[at]]
                row.append(pk)
            if self._database.vendor == "postgresql":
                with self._database.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                    for row in self._rows:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {into} VALUES ({'%s, ' * len(self._fields)}%s)", self._rows)
        self._rows = []
        return new_ids

    def _next_ids(self, cursor: Any) -> list[int]:
        if self._database.vendor == "postgresql":
            sql = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
            cursor.execute(sql, [self._table, len(self._rows)])
            return [pk for (pk,) in cursor.fetchall()]
        # SQLite has one writer at a time, and keeps the highest id that each table has ever had.
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [self._table])
        last = cursor.fetchone()[0]
        return list(range(last + 1, last + 1 + len(self._rows)))
