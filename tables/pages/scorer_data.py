"""What the scorer's screen is told. Its script draws this and sends taps back; it knows no rules."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from engine.cards import face
from engine.events import RoundReport, Start
from engine.state import MatchState
from tables.models import Entry, Match
from tables.narration import heading, narrate


def scorer_data(match: Match) -> dict[str, Any]:
    data = _table(match, match.state) | {"poll": reverse("scorer-poll", args=[match.pk]), "locked": _lock(match)}
    last = match.sheet.last()
    if last and last.kind != Start.kind:
        step = last.step(match.rules)
        data["last"] = {
            "heading": heading(last.kind, last.round),
            "text": narrate(step, match.labels),
            "undo": last.kind == RoundReport.kind,
            "changes": [after - before for before, after in zip(step.before.chips, step.after.chips, strict=False)],
        }
    if last_round := match.sheet.filter(kind=RoundReport.kind).last():
        data["lastBets"] = last_round.event_json["bets"]
    return data


def correction_data(match: Match, entry: Entry) -> dict[str, Any]:
    """The table as it stood before the entry, with what was entered."""
    correcting = {"kind": entry.kind, "entered": entry.event_json, "back": match.get_absolute_url()}
    return _table(match, entry.before(match.rules)) | {"correcting": correcting, "locked": _lock(match)}


def _table(match: Match, state: MatchState) -> dict[str, Any]:
    rules = state.rules
    return {
        "api": reverse("api-match", args=[match.pk]),
        "store": f"match-{match.pk}-{match.opened_at.timestamp():.0f}",
        "version": match.version,
        "title": match.title,
        "stage": "over" if state.finished else "deal_off" if state.deal_off_due else "round",
        "round": state.rounds_played + 1,
        "rounds": rules.rounds,
        "ante": rules.ante_in(state.rounds_played + 1),
        "betting": rules.betting if rules.bet else "none",
        "perCard": rules.per_card,
        "handedOut": state.handed_out,
        "potsCarry": bool(state.opening),
        "horses": [{"card": horse, "face": face(horse), "pot": pot} for horse, pot in state.pots.items()],
        "seats": [
            {
                "name": f"{seat.substitute} ({_('for %(name)s') % {'name': seat.label}})"
                if seat.substitute
                else seat.label,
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
