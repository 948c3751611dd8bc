"""What the scorer's screen is told. Its script draws this and sends taps back; it knows no rules."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from engine.cards import face
from engine.counting import MOST_LEFT
from engine.events import RoundReport, Start
from engine.state import MatchState
from tables import codes
from tables.corrections import recount_note
from tables.marks import horse_letters
from tables.models import Entry, Match
from tables.narration import announce, heading, narrate
from tables.redraft import BETWEEN


def scorer_data(match: Match) -> dict[str, Any]:
    state, labels = match.state, match.labels
    waiting = list(match.waiting.all()) if match.status == Match.Status.PLAYING else []
    data = _table(match, state) | {
        "poll": reverse("scorer-poll", args=[match.pk]),
        "locked": _lock(match),
        "kept": list(match.kept.values_list("pk", flat=True)),
        "next": reverse("table", args=[match.code_id]) if match.code_id else None,
        "movedOn": match.status == Match.Status.PLAYING and codes.next_match(match) is not None,
        # So that a phone that has lost the Wi-Fi still lets people come and go at the right round.
        "waiting": [
            {
                "kind": each.kind,
                "seat": each.seat,
                "after": each.after,
                "name": labels[each.seat or 0],
                "text": announce(each.kind, each.seat, each.after, labels),
            }
            for each in waiting
        ],
        "startingChips": match.rules.chips,
    }
    # The last round stays in view, and can be undone, though someone has come or gone since.
    last = match.sheet.exclude(kind__in=BETWEEN).last()
    if last and last.kind != Start.kind:
        step = last.step(match.rules)
        since = match.sheet.filter(position__gt=last.position)
        data["last"] = {
            "heading": heading(last.kind, last.round),
            "text": "\n".join(narrate(each, labels) for each in (step, *(entry.step(match.rules) for entry in since))),
            "undo": last.kind == RoundReport.kind,
            "entry": last.pk,
            "changes": [after - before for before, after in zip(step.before.chips, step.after.chips, strict=False)],
        }
    if last_round := match.sheet.filter(kind=RoundReport.kind).last():
        data["lastBets"] = last_round.event_json["bets"]
    return data


def correction_data(match: Match, entry: Entry) -> dict[str, Any]:
    """The table as it stood before the entry, with what was entered."""
    correcting = {
        "kind": entry.kind,
        "entry": entry.pk,
        "entered": entry.event_json,
        "back": match.get_absolute_url(),
        "grid": reverse("match-grid", args=[match.pk], query={"round": entry.round}),
        "letters": {horse: letter for letter, horse in horse_letters(match.rules).items()},
        "note": recount_note(match, entry.round),
    }
    return _table(match, entry.before(match.rules)) | {"correcting": correcting, "locked": _lock(match)}


def storage_key(match: Match) -> str:
    """Under which a browser keeps what has been typed for this match."""
    return f"match-{match.pk}-{match.opened_at.timestamp():.0f}"


def _table(match: Match, state: MatchState) -> dict[str, Any]:
    rules = state.rules
    return {
        "api": reverse("api-match", args=[match.pk]),
        "store": storage_key(match),
        "version": match.version,
        "title": match.title,
        "stage": "over" if state.finished else "deal_off" if state.deal_off_due else "round",
        "round": state.rounds_played + 1,
        "rounds": rules.rounds,
        "ante": rules.ante_in(state.rounds_played + 1),
        "betting": rules.betting if rules.bet else "none",
        "perCard": rules.per_card,
        "handedOut": state.handed_out,
        "mostLeft": MOST_LEFT,
        "potsCarry": bool(state.opening),
        "horses": [{"card": horse, "face": face(horse), "pot": pot} for horse, pot in state.pots.items()],
        "seats": [
            {
                "name": _("%(substitute)s (for %(name)s)") % {"substitute": seat.substitute, "name": seat.label}
                if seat.substitute
                else seat.name,
                "chips": state.chips[seat.number],
                "dealer": seat.number == state.dealer,
                "left": seat.number in state.leavers,
                "place": state.places[seat.number] if state.places else None,
                "fixedBet": state.bet_on(seat.number, None),
                **state.stakes(seat.number)._asdict(),
            }
            for seat in match.seats.all()[: state.seats]
        ],
    }


def _lock(match: Match) -> str:
    if match.status == Match.Status.VOID:
        return _("This match is void.")
    if match.closed:
        return _("The night is closed.")
    if match.carried_on:
        return _("These stacks have been carried to the next level.")
    return _("The server deals this table.") if match.dealt else ""
