"""Finding what no club could have stored, and might keep the host busy for ever. This runs only in the sandbox.

Every column of every model is checked by its kind, so a new one needs nothing here. Then the club is put to use, as
the host would use it: whatever hangs or fails does so here.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any
from zoneinfo import ZoneInfo

from django.apps import apps
from django.contrib.auth.hashers import PBKDF2PasswordHasher, is_password_usable
from django.contrib.auth.models import User
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.models.functions import Length

from engine.rules import MAX_SEATS, MIN_SEATS
from league.formats import MOST_SITTINGS
from league.models import Club, Night, NightPlan, Season, Tournament
from league.standings.rows import season_standings
from tables.audit import audit_matches
from tables.dealt.game import Game
from tables.models import Match

_LARGEST, _LONGEST_TEXT, _DEEPEST, _MOST_DIGITS = 10**13, 100_000, 20, 100
_MOST_ITERATIONS = 5 * PBKDF2PasswordHasher.iterations  # a later Django asks for more
_POINTS = re.compile(r"-?\d{1,9}(\.\d{1,9})?")


def first_absurd_value() -> str | None:
    """Where it is."""
    return next(_absurd_values(), None)


def _absurd_values() -> Iterator[str]:
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if not _column_is_sane(model._base_manager.order_by(), field):
                yield f"{model._meta.model_name}.{field.name}"
    yield from _failing(User.objects.all(), _password_is_quick_to_check)
    yield from _failing(Club.objects.exclude(time_zone=""), lambda club: ZoneInfo(club.time_zone))
    yield from _failing(Season.objects.all(), lambda season: season.rules and _are_points(season.place_points))
    yield from _failing(Night.objects.select_related("season"), lambda night: night.rules)
    yield from _failing(NightPlan.objects.all(), _is_a_possible_plan)
    yield from _failing(Tournament.objects.all(), lambda tournament: tournament.format)
    yield from (f"match {match.pk}: {problems[0]}" for match, problems in audit_matches() if problems)
    yield from _failing(Match.objects.filter(dealt=True, status=Match.Status.PLAYING), _can_be_dealt)
    yield from _failing(Season.objects.all(), lambda season: season_standings(season) is not None)


def _column_is_sane(rows: "models.QuerySet[Any]", field: "models.Field[Any, Any]") -> bool:
    name = field.attname
    if isinstance(field, models.JSONField):
        values = rows.values_list(name, flat=True).iterator()
        return all(_json_is_sane(value) and _exact_numbers_are_sane(value) for value in values)
    if field.choices:
        allowed = {None, "", *(value for value, _label in field.flatchoices)}
        return all(value in allowed for value in rows.values_list(name, flat=True).distinct())
    if isinstance(field, models.IntegerField):
        least, most = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
        outside = models.Q(**{f"{name}__lt": max(least, -_LARGEST)}) | models.Q(**{f"{name}__gt": min(most, _LARGEST)})
        return not rows.filter(outside).exists()
    if isinstance(field, models.CharField | models.TextField):
        return not rows.alias(letters=Length(name)).filter(letters__gt=field.max_length or _LONGEST_TEXT).exists()
    return True


def _json_is_sane(value: object, depth: int = 0) -> bool:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return depth < _DEEPEST and all(_json_is_sane(part, depth + 1) for part in parts)
    if isinstance(value, int | float):
        return abs(value) <= _LARGEST
    return len(str(value)) <= _LONGEST_TEXT


def _exact_numbers_are_sane(value: object) -> bool:
    """Points and shares are lists of numbers as text. One such as "1e999999999" would be worked out in full."""
    for text in value if isinstance(value, list) else ():
        with suppress(InvalidOperation):
            if isinstance(text, str) and (len(text) > _MOST_DIGITS or abs(Decimal(text).adjusted()) > _MOST_DIGITS):
                return False
    return True


def _failing(rows: "models.QuerySet[Any]", is_sane: Callable[[Any], object]) -> Iterator[str]:
    for row in rows:
        try:
            sane = is_sane(row)
        except Exception:
            sane = False
        if not sane:
            yield f"{row._meta.model_name} {row.pk}"


def _password_is_quick_to_check(user: User) -> bool:
    """A hash says how many times to repeat itself, and every attempt to log in would."""
    if not user.password or not is_password_usable(user.password):
        return True
    return int(PBKDF2PasswordHasher().decode(user.password)["iterations"]) <= _MOST_ITERATIONS


def _are_points(by_place: object) -> bool:
    return isinstance(by_place, list) and len(by_place) <= MAX_SEATS and all(map(_POINTS.fullmatch, map(str, by_place)))


def _is_a_possible_plan(plan: NightPlan) -> bool:
    return MIN_SEATS <= plan.table_size <= MAX_SEATS and plan.sittings <= 10 * MOST_SITTINGS


def _can_be_dealt(match: Match) -> bool:
    Game(match).step()
    return True
