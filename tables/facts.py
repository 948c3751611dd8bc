"""Facts: what is stored in place of a sentence, so that it can be shown in any language and follows a rename.

A fact is a kind and its values. `fact("night_closed", night=night)` is stored as

    {"kind": "night_closed", "values": {"night": {"model": "league.night", "id": 7}}}

and reads as that kind's sentence. Each app gives `register` the sentences of its kinds. Clubs have the kinds and the
names of their values on disk, so neither is ever renamed or removed.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Model
from django.utils.formats import date_format, get_format, time_format
from django.utils.translation import gettext as _

Json = dict[str, Any]
Things = Mapping[tuple[str, int], Model]  # by model and id

SENTENCES: dict[str, Any] = {}
_DECIMALS = {"points", "weight"}  # values of these names are numbers, stored as text with a point


@dataclass(frozen=True)
class Fact:
    json: Json  # what is stored
    things: Things  # the rows that it mentions

    def __str__(self) -> str:
        return sentence(self.json, self.things)


class Called(NamedTuple):
    """Something by the name that it had at the time."""

    thing: Model
    name: str


class Word(NamedTuple):
    """English that the catalogue has."""

    english: str


def register(sentences: Mapping[str, Any]) -> None:
    assert not SENTENCES.keys() & sentences.keys()
    SENTENCES.update(sentences)


def fact(kind: str, /, **values: object) -> Fact:
    """A value is a number, text, a date, a time, a saved row, a `Called`, a `Word`, or a list of those."""
    things: dict[tuple[str, int], Model] = {}
    return Fact({"kind": kind, "values": {name: _stored(value, things) for name, value in values.items()}}, things)


def sentence(stored: Json, things: Things | None = None) -> str:
    things = fetch_things([stored]) if things is None else things
    values = {name: _shown(value, things) for name, value in stored["values"].items()}
    for name in _DECIMALS & values.keys():
        values[name] = str(values[name]).replace(".", get_format("DECIMAL_SEPARATOR"))
    return SENTENCES[stored["kind"]] % values


def columns(name: str, value: str | Fact) -> dict[str, Any]:
    """A row has a text column for what was given as text, and beside it a JSON one for a fact."""
    return {name: "", f"{name}_fact": value.json} if isinstance(value, Fact) else {name: value, f"{name}_fact": None}


def mentions(stored: Json | None) -> Iterator[Json]:
    """The values that stand for rows."""
    for value in stored["values"].values() if stored else ():
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict) and "model" in each:
                yield each


def fetch_things(facts: Iterable[Json | None]) -> Things:
    """The rows that these facts mention, in a query for each model."""
    ids = defaultdict(set)
    for stored in facts:
        for mention in mentions(stored):
            ids[mention["model"]].add(mention["id"])
    return {
        (model, pk): thing
        for model, pks in ids.items()
        for pk, thing in apps.get_model(model)._base_manager.in_bulk(pks).items()
    }


def _stored(value: object, things: dict[tuple[str, int], Model]) -> Any:
    match value:
        case Called(thing, name):
            return _stored(thing, things) | {"name": name}
        case Word(english):
            return {"word": english}
        case Model():
            things[value._meta.label_lower, value.pk] = value
            return {"model": value._meta.label_lower, "id": value.pk}
        case datetime.date():
            return {"date": value.isoformat()}
        case datetime.time():
            return {"time": value.isoformat()}
        case list() | tuple():
            return [_stored(each, things) for each in value]
    return value


def _shown(value: Any, things: Things) -> object:
    match value:
        case {"name": name}:
            return name
        case {"model": model, "id": pk}:
            return things.get((model, pk)) or _("(removed)")
        case {"word": english}:
            return _(english)
        case {"date": date}:
            return date_format(datetime.date.fromisoformat(date))
        case {"time": time}:
            return time_format(datetime.time.fromisoformat(time))
        case list():
            return ", ".join(str(_shown(each, things)) for each in value)
    return value
