"""Forgetting who a player was, while everybody's results stay as they are."""

from collections import defaultdict

from django.apps import apps
from django.db import transaction
from django.db.models import CharField, Q, TextField
from django.utils.translation import gettext as _

from league.models import Alias, Arrival, Participation, Player
from league.names import name_key
from league.players.redacting import Redactor
from league.players.roster import rename_player, replace_links
from league.players.wiping import wipe_free_space
from tables.facts import Json, mentions
from tables.history import forget_names
from tables.matches import relabel
from tables.models import Change, Seat

_FREE_TEXT = ("reason", "note", "title", "venue", "group", "file_name")  # where people write what they like


@transaction.atomic
def anonymise_player(player_id: int, by: str) -> Player:
    """Remove their names, past and present, their contact details and their links."""
    was = Player.objects.lock(player_id)
    new_name = _("Former player %(number)s") % {"number": player_id}
    if was.label != new_name or was.aliases.exists():
        redactor = _redactor(was, new_name)
        _redact_substitutes(redactor)
        _redact_arrivals(redactor)
        _redact_notes(was, redactor)
        _redact_history(was, redactor)
    player = rename_player(player_id, new_name, "", by)
    forget_names(player)
    player.aliases.all().delete()
    player.arrivals.all().delete()  # each is a link to where they sit
    player.contact, player.retired = "", True
    player.save(update_fields=["contact", "retired"])
    replace_links(player)
    transaction.on_commit(wipe_free_space, robust=True)
    return player


def _redactor(player: Player, new_name: str) -> Redactor:
    others = [each.label for each in Player.objects.exclude(pk=player.pk)]
    others += Alias.objects.exclude(player=player).values_list("key", flat=True)
    theirs = [player.label, player.name, *player.aliases.values_list("key", flat=True)]
    return Redactor(player.label, theirs, others, player.contact, new_name)


def _redact_substitutes(redactor: Redactor) -> None:
    """An imported record names its substitutes, but doesn't say which players they are."""
    named = Seat.objects.exclude(substitute="").filter(participation__substitute=None).values_list("pk", "substitute")
    relabel([pk for pk, name in named if redactor.is_theirs(name)], substitute=redactor.new_name)


def _redact_history(player: Player, redactor: Redactor) -> None:
    """The newest line first, since a name may have been somebody else's before it was theirs."""
    sat_with = _tables_of(player)
    columns = ("what", "reason", "what_fact")
    for pk, match_id, *stored in list(Change.objects.order_by("-pk").values_list("pk", "match", *columns)):
        what, reason, fact = stored
        is_about_them = any((each["model"], each["id"]) == ("league.player", player.pk) for each in mentions(fact))
        reason = redactor.free_text(reason, sat_with.get(match_id, [] if is_about_them and not match_id else None))
        redacted = (redactor.free_text(what), reason, fact and _redact_fact(fact, is_about_them, redactor))
        if changed := {name: new for name, new, old in zip(columns, redacted, stored, strict=True) if new != old}:
            Change.objects.filter(pk=pk).update(**changed)


def _redact_fact(fact: Json, is_about_them: bool, redactor: Redactor) -> Json:
    """Facts name players by id, but tell what they were called. Only a seat that was struck out leaves a bare name."""
    values = fact["values"]
    if is_about_them and fact["kind"] in ("player_renamed", "players_merged"):
        redactor.was_called(values["old"].get("name", ""), instead_of=values["new"].get("name", ""))
    elif is_about_them and fact["kind"] == "players_added":
        redactor.had_not_joined()
    name = values.get("name")
    if isinstance(name, dict) and "model" not in name and redactor.is_theirs(name.get("name", "")):
        return fact | {"values": values | {"name": {"name": redactor.new_name}}}
    return fact


def _tables_of(player: Player) -> dict[int, list[str]]:
    """Who else sat there, by match."""
    theirs = Participation.objects.filter(Q(player=player) | Q(substitute=player)).values("seat__match")
    others: dict[int, list[str]] = defaultdict(list)
    for match_id, *names in Seat.objects.filter(match__in=theirs).values_list("match", "label", "substitute"):
        others[match_id] += [name for name in names if name_key(name) != name_key(player.label)]
    return others


def _redact_arrivals(redactor: Redactor) -> None:
    """What they typed at the door, if nobody has answered it."""
    waiting = Arrival.objects.exclude(typed="")
    waiting.filter(pk__in=[each.pk for each in waiting if redactor.is_theirs(each.typed)]).update(typed="")


def _redact_notes(player: Player, redactor: Redactor) -> None:
    """In a row of their own, such as an adjustment, a first name is enough."""
    for model in apps.get_app_config("league").get_models():
        for field in model._meta.concrete_fields:
            if field.name in _FREE_TEXT and isinstance(field, CharField | TextField):
                rows = model._base_manager.exclude(**{field.name: ""})
                own = (
                    set(rows.filter(**{"player": player}).values_list("pk", flat=True))
                    if hasattr(model, "player")
                    else ()
                )
                for pk, text in list(rows.values_list("pk", field.name)):
                    if (redacted := redactor.free_text(text or "", [] if pk in own else None)) != (text or ""):
                        rows.filter(pk=pk).update(**{field.name: redacted[: field.max_length]})
