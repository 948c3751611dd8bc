"""Text columns that, while they are empty, read as the sentence of the fact in the row's JSON field NAME_fact."""

from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute

from tables.facts import sentence


class _TextOrSentence(DeferredAttribute):
    def __get__(self, row: Any, cls: Any = None) -> Any:
        text = super().__get__(row, cls)
        stored = None if text else getattr(row, f"{self.field.attname}_fact")
        return sentence(stored, getattr(row, "things", None)) if stored else text

    def __set__(self, row: Any, text: str) -> None:
        row.__dict__[self.field.attname] = text


class _SentenceField(models.Field):
    descriptor_class = _TextOrSentence

    def pre_save(self, row: models.Model, add: bool) -> str:
        """Never the sentence, which `refresh_from_db` copies in as if it were text."""
        text, stored = row.__dict__[self.attname], getattr(row, f"{self.attname}_fact")
        return "" if text and stored and text == sentence(stored) else text

    def deconstruct(self) -> Any:
        """To the database and to migrations, it is a plain column."""
        name, _path, arguments, options = super().deconstruct()
        return name, f"django.db.models.{self.get_internal_type()}", arguments, options


class SentenceCharField(_SentenceField, models.CharField):
    pass


class SentenceTextField(_SentenceField, models.TextField):
    pass
