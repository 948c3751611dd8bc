"""Text fields that may hold a `Fact`. The fact goes into the JSON field NAME_fact, and the text column stays empty."""

from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute

from tables.facts import Fact, tell


class _Told(DeferredAttribute):
    def __get__(self, row: Any, cls: Any = None) -> Any:
        if row is not None and (stored := getattr(row, f"{self.field.attname}_fact")):
            return tell(stored, getattr(row, "things", None))
        return super().__get__(row, cls)

    def __set__(self, row: Any, text: str) -> None:
        row.__dict__[self.field.attname] = text
        if (name := f"{self.field.attname}_fact") in row.__dict__:
            setattr(row, name, fact_in(text))


class _MayHoldFact(models.Field):
    descriptor_class = _Told

    def pre_save(self, row: models.Model, add: bool) -> str:
        """An account's name never changes, and stays in the column too, so that its changes can be filtered for."""
        stored = getattr(row, f"{self.attname}_fact")
        return "" if stored and stored["kind"] != "account" else row.__dict__[self.attname]

    def deconstruct(self) -> Any:
        """To the database and to migrations, it is a plain column."""
        name, _path, arguments, options = super().deconstruct()
        return name, f"django.db.models.{self.get_internal_type()}", arguments, options


class ToldCharField(_MayHoldFact, models.CharField):
    pass


class ToldTextField(_MayHoldFact, models.TextField):
    pass


def fact_in(text: str) -> dict[str, Any] | None:
    return text.json if isinstance(text, Fact) else None
