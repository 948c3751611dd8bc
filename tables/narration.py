"""A match's events and accounts, in words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.cards import Card, face
from engine.chips import BANK, CENTRE, UNKNOWN_HORSES, seat_account
from engine.events import DealOff, Event, FinalCounts, Join, Leave, Recount, RoundReport, Start
from engine.match import Step
from engine.stakes import Bet
from engine.state import MatchState


class _Amount(NamedTuple):
    chips: int  # gained, or lost if negative
    phrase: str  # says what for, and takes `chips` and `values`
    values: Mapping[str, object]


def heading(kind: str, round_number: int) -> str:
    return {
        "start": _("Start"),
        "round": _("Round %(number)s") % {"number": round_number},
        "final_counts": _("Final chips"),
        "recount": _("Recount"),
        "deal_off": _("Last deal"),
        "leave": _("Departure"),
        "join": _("Late arrival"),
        "time_called": _("Call of time"),
    }[kind]


def narrate(step: Step, labels: Sequence[str]) -> str:
    """Who takes what."""
    match step.event:
        case Start() if step.after.opening:
            stacks = [f"{_name(seat, labels)} {chips}" for seat, chips in enumerate(step.after.chips)]
            pots = [f"{face(horse)} {pot}" for horse, pot in step.after.pots.items() if pot]
            return _("The table opens with %(holdings)s.") % {"holdings": ", ".join(stacks + pots)}
        case Start():
            return _("Everyone starts with %(chips)s.") % {"chips": step.after.rules.chips}
        case RoundReport() | DealOff():
            return winnings(step, labels)
        case FinalCounts() | Recount() if step.after.chips_known:
            stacks = [f"{_name(seat, labels)} {chips}" for seat, chips in enumerate(step.after.chips)]
            return f"{', '.join(stacks)}. {miscount_note(step.after.miscount - step.before.miscount)}".strip()
        case FinalCounts():
            return _("Only the places were kept.")
        case Leave(seat=seat):
            return _("%(name)s leaves, and their chips go back to the bank.") % {"name": _name(seat, labels)}
        case Join():
            return _("%(name)s joins with the starting chips.") % {"name": _name(step.before.seats, labels)}
        case _:
            return _("The match ends where it stands.")


def miscount_note(extra: int) -> str:
    """Of counts that were kept though they don't add up. Empty if they do."""
    if extra > 0:
        note = ngettext(
            "Kept as written: %(count)s chip too many.", "Kept as written: %(count)s chips too many.", extra
        )
    else:
        note = ngettext("Kept as written: %(count)s chip short.", "Kept as written: %(count)s chips short.", -extra)
    return note % {"count": abs(extra)} if extra else ""


def winnings(step: Step, labels: Sequence[str]) -> str:
    """A line for each player who takes or pays anything after the stakes of a round, or in the last deal."""
    amounts: defaultdict[str, list[_Amount]] = defaultdict(list)  # by account
    for move in step.moves:
        if move.reason in ("claim", "deal_off"):
            horse = account_name(move.source, labels)
            amounts[move.target].append(_Amount(move.chips, _("%(chips)s from %(horse)s"), {"horse": horse}))
    if isinstance(step.event, RoundReport):
        won = sum(move.chips for move in step.moves if move.reason in ("out", "cards_left"))
        amounts[seat_account(step.event.out)].append(_Amount(won, _("%(chips)s for going out"), {}))
        paid = {move.source: move.chips for move in step.moves if move.reason == "cards_left"}
        for seat, left in enumerate(step.event.cards_left or ()):
            if chips := paid.get(seat_account(seat)):
                amounts[seat_account(seat)].append(_for_cards_left(chips, left, step.after.rules.per_card))
    return "\n".join(_line(account_name(account, labels), each) for account, each in amounts.items())


def stakes(state: MatchState, bets: Sequence[Bet | None], labels: Sequence[str]) -> list[str]:
    """A line for each player, with their ante in the round that starts from `state` and their bet if it is placed."""
    told = []
    for seat in state.order:
        ante = state.stakes(seat).ante
        amounts = [_Amount(-ante, _("%(chips)s for the ante"), {})] if ante else []
        for horse, chips in (bets[seat] or {}).items():
            amounts.append(_Amount(-chips, _("%(chips)s on %(horse)s"), {"horse": face(horse)}))
        if amounts:
            told.append(_line(_name(seat, labels), amounts))
    return told


def describe(event: Event, labels: Sequence[str]) -> str:
    """All that was entered, so that two entries that differ never read alike. Needs no state."""

    def each(values: Iterable[object]) -> str:
        return ", ".join(f"{_name(seat, labels)} {value}" for seat, value in enumerate(values) if value != "")

    def took(claims: Mapping[Card, int]) -> list[str]:
        sentence = _("%(name)s took %(horse)s.")
        return [sentence % {"name": _name(claims[horse], labels), "horse": face(horse)} for horse in sorted(claims)]

    match event:
        case RoundReport():
            bets = (
                map(_bet_text, event.bets) if event.bets else (face(back) if back else "" for back in event.backs or ())
            )
            parts = [_("Bets: %(bets)s.") % {"bets": placed}] if (placed := each(bets)) else []
            parts += [*took(event.claims), _("%(name)s went out.") % {"name": _name(event.out, labels)}]
            if event.cards_left:
                parts.append(_("Cards left: %(counts)s.") % {"counts": each(event.cards_left)})
        case DealOff():
            parts = took(event.claims)
        case FinalCounts() | Recount():
            parts = [f"{each(event.chips)}."] if event.chips else []
            on_horses = ", ".join(f"{face(horse)} {chips}" for horse, chips in sorted((event.pots or {}).items()))
            if left := on_horses or (isinstance(event, FinalCounts) and event.left_on_horses):
                parts.append(_("On the horses: %(chips)s.") % {"chips": left})
            if isinstance(event, FinalCounts) and event.places:
                parts.append(_("Places: %(places)s.") % {"places": each(event.places)})
            if event.miscount:
                parts.append(_("Kept as written."))
        case Leave(seat=seat):
            parts = [_("%(name)s leaves.") % {"name": _name(seat, labels)}]
        case Join():
            parts = [_("A latecomer joins.")]
        case _:
            parts = [_("The match ends where it stands.")]
    return " ".join(parts)


def announce(kind: str, seat: int | None, after: int, labels: Sequence[str]) -> str:
    """An arrival, a departure or a call of time, with the round that it follows."""
    sentence = {
        Join.kind: _("%(name)s joins after round %(number)s.") if after else _("%(name)s joins before round 1."),
        Leave.kind: _("%(name)s leaves after round %(number)s.") if after else _("%(name)s leaves before round 1."),
    }.get(kind, _("Time is called after round %(number)s."))
    return sentence % {"name": _name(seat or 0, labels), "number": after}


def account_name(account: str, labels: Sequence[str]) -> str:
    kind, _colon, which = account.partition(":")
    if kind == "seat":
        return _name(int(which), labels)
    if kind == "horse":
        return face(which)
    return {BANK: _("Bank"), CENTRE: _("Centre"), UNKNOWN_HORSES: _("The horses")}[account]


def reason_name(reason: str) -> str:
    return {
        "start": _("Starting chips"),
        "ante": _("Ante"),
        "bet": _("Bet"),
        "claim": _("Claim"),
        "out": _("Going out"),
        "cards_left": _("Cards left"),
        "count": _("Final chips"),
        "recount": _("Recount"),
        "deal_off": _("Last deal"),
        "leave": _("Leaving"),
        "miscount": _("Miscount"),
        "reversal": _("Reversal"),
    }[reason]


def _name(seat: int, labels: Sequence[str]) -> str:
    return labels[seat] if seat < len(labels) else _("Seat %(number)s") % {"number": seat + 1}


def _bet_text(bet: Bet) -> str:
    return " + ".join(face(horse) if chips == 1 else f"{chips} × {face(horse)}" for horse, chips in sorted(bet.items()))


def _for_cards_left(chips: int, left: int, price: int) -> _Amount:
    if chips == left * price:
        phrase = ngettext("%(chips)s for %(count)s card left", "%(chips)s for %(count)s cards left", left)
    else:
        phrase = ngettext(
            "%(chips)s, all they have, for %(count)s card left",
            "%(chips)s, all they have, for %(count)s cards left",
            left,
        )
    return _Amount(-chips, phrase, {"count": left})


def _line(name: str, amounts: Sequence[_Amount]) -> str:
    """With no verb, so that the name needs no ending and no gender. Several amounts follow their sum."""
    reasons = ", ".join(each.phrase % {"chips": _signed(each.chips), **each.values} for each in amounts)
    gain = reasons if len(amounts) == 1 else f"{_signed(sum(each.chips for each in amounts))} ({reasons})"
    return _("%(name)s %(gain)s.") % {"name": name, "gain": gain}


def _signed(chips: int) -> str:
    return f"{chips:+d}".replace("-", "−") if chips else "0"
