"""Checks on values that came from JSON. Each returns the value, or refuses it by the name of its field."""

import json
from collections.abc import Collection
from typing import Any

from engine.errors import Refusal, gettext_noop

MAX_COUNT = 1_000_000_000  # fits a database integer, and is far more than any table holds
_MAX_NESTING = 20


def parse_json(text: str | bytes) -> Any:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(gettext_noop("This is not valid JSON (%(error)s)."), error=error) from None
    level = [value]
    for _depth in range(_MAX_NESTING):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inner if not isinstance(items, str | int | float | None) for item in items]
        if not level:
            return value
    raise Refusal(gettext_noop("This JSON is nested more than %(most)s deep."), most=_MAX_NESTING)


def shown(value: object) -> str:
    """A value as its sender wrote it, short enough for a sentence."""
    text = json.dumps(value, ensure_ascii=False, default=str).encode(errors="replace").decode()
    return text if len(text) <= 40 else text[:39] + "…"


def whole(value: object, field: str, least: int = 0, most: int = MAX_COUNT) -> int:
    if type(value) is not int or not least <= value <= most:
        raise Refusal(
            gettext_noop("%(field)s must be a whole number from %(least)s to %(most)s, not %(value)s."),
            field=field,
            least=least,
            most=f"{most:,}",
            value=shown(value),
        )
    return value


def wholes(value: object, field: str, least: int = 0) -> tuple[int, ...]:
    return tuple(whole(each, f"{field}[{index}]", least) for index, each in enumerate(listed(value, field)))


def flag(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise _not_a(gettext_noop("%(field)s must be true or false, not %(value)s."), field, value)
    return value


def text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise _not_a(gettext_noop("%(field)s must be text, not %(value)s."), field, value)
    return value


def listed(value: object, field: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise _not_a(gettext_noop("%(field)s must be a list, not %(value)s."), field, value)
    return list(value)


def mapping(value: object, field: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _not_a(gettext_noop("%(field)s must be an object, not %(value)s."), field, value)
    return value


def one_of(value: object, field: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise Refusal(
            gettext_noop("%(field)s must be one of %(choices)s, not %(value)s."),
            field=field,
            choices=", ".join(choices),
            value=shown(value),
        )
    return value


def required(data: dict[str, Any], field: str) -> Any:
    if field not in data:
        raise Refusal(gettext_noop("%(field)s is missing."), field=field)
    return data[field]


def _not_a(message: str, field: str, value: object) -> Refusal:
    return Refusal(message, field=field, value=shown(value))
