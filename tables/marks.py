"""The cells of a score sheet, as they are written on paper: reading a row of them, and writing one from a round.

A row's cells are named `bet0`… and `left0`… for the seats, the horses' cards for who took them, and `out`.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from engine.cards import Card, face
from engine.events import DealOff, RoundReport
from engine.rules import Rules
from engine.stakes import Bet
from engine.state import MatchState

Cells = Mapping[str, str]

_NOTHING = ("", "-", "–", "0")


def horse_letters(rules: Rules) -> dict[str, Card]:
    """The key that stands for each horse: its rank if that tells them apart, or else its suit."""
    for letters in ([horse[0] for horse in rules.horses], [horse[1] for horse in rules.horses], list("ABCD")):
        if len(set(letters)) == len(letters) and "".join(letters).isalpha():
            break
    return dict(zip(letters, rules.horses, strict=True))


def asks_bets(rules: Rules) -> bool:
    return bool(rules.bet) and rules.betting != "every_horse"


def filled(cells: Cells) -> dict[str, str]:
    return {name: text.strip() for name, text in cells.items() if text.strip() not in _NOTHING}


def cells_of(report: RoundReport | DealOff, rules: Rules) -> dict[str, str]:
    cells = {horse: str(seat + 1) for horse, seat in report.claims.items()}
    if isinstance(report, RoundReport):
        letters = {horse: letter for letter, horse in horse_letters(rules).items()}
        for seat, bet in enumerate(report.bets or () if asks_bets(rules) else ()):
            spread = " ".join(f"{bet[horse]}{letters[horse]}" for horse in rules.horses if horse in bet)
            cells[f"bet{seat}"] = spread if rules.betting == "spread" else "".join(map(face, bet))
        cells |= {f"left{seat}": str(cards) for seat, cards in enumerate(report.cards_left or ())}
        cells["out"] = str(report.out + 1)
    return filled(cells)


@dataclass
class RowReader:
    """Reads one row. It always gives a report, guessing where it must, so that the rows below can be checked too."""

    state: MatchState
    labels: list[str]
    cells: Cells
    typed: bool  # by this person. In a row that was stored, a bet that has become impossible is dropped, with a note.
    missing: dict[str, str] = field(default_factory=dict)
    wrong: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def round(self) -> RoundReport:
        state, out = self.state, self._seat("out")
        if "out" not in self.cells:
            self.missing["out"] = _("Which seat went out?")
        out = state.order[0] if out is None else out
        bets = tuple(self._bet(seat) for seat in range(len(self.labels)))[: state.seats]
        left = tuple(self._left(seat, out) for seat in range(state.seats)) if state.rules.per_card else None
        return RoundReport(bets, self.deal_off().claims, out, left)

    def deal_off(self) -> DealOff:
        seats = {horse: self._seat(horse) for horse in self.state.rules.horses}
        return DealOff({horse: seat for horse, seat in seats.items() if seat is not None})

    def _seat(self, cell: str) -> int | None:
        if not (text := self.cells.get(cell)):
            return None
        if text not in map(str, range(1, len(self.labels) + 1)):
            self.wrong[cell] = _("There is no seat %(typed)s. Type 1 to %(last)s.") % {
                "typed": text,
                "last": len(self.labels),
            }
        elif (seat := int(text) - 1) not in self.state.order:
            self.wrong[cell] = self._absent(seat)
        else:
            return seat
        return None

    def _absent(self, seat: int) -> str:
        if seat >= self.state.seats:
            sentence = _("%(name)s has not joined by this round.")
        elif seat in self.state.leavers:
            sentence = _("%(name)s has left by this round.")
        elif not self.state.chips[seat]:
            sentence = _("%(name)s is out of chips by this round.")
        else:
            sentence = _("%(name)s has nothing left to bet after the ante.")
        return sentence % {"name": self.labels[seat]}

    def _bet(self, seat: int) -> Bet:
        state, cell = self.state, f"bet{seat}"
        text, due = self.cells.get(cell), state.stakes(seat).bet if seat < state.seats else 0
        if not due:
            if text and self.typed:
                self.wrong[cell] = self._absent(seat)
            elif text:
                self.notes.append(self._absent(seat))
            return {}
        guess, values = state.bet_on(seat, state.rules.horses[0]), {"name": self.labels[seat], "chips": due}
        if not asks_bets(state.rules):
            return guess
        if not text:
            self.missing[cell] = _("Which horse did %(name)s back?") % values
        elif not (bet := self._horses(text)) or (len(bet) > 1 and state.rules.betting == "one_horse"):
            sentence = _("“%(typed)s” is not a horse. Type %(letters)s.")
            self.wrong[cell] = sentence % {"typed": text, "letters": ", ".join(horse_letters(state.rules))}
        elif len(bet) == 1 and (state.rules.betting == "one_horse" or not self.typed or text.isalpha()):
            return dict.fromkeys(bet, due)
        elif sum(bet.values()) == due:
            return bet
        else:
            self.wrong[cell] = _("%(name)s bets %(chips)s in all.") % values
        return guess

    def _horses(self, text: str) -> Bet | None:
        """One horse by its face or letter; or several, each letter with its chips before it, as in "2A 1K"."""
        letters = horse_letters(self.state.rules)
        if horse := {face(horse): horse for horse in letters.values()}.get(text):
            return {horse: 1}
        if not re.fullmatch(rf"(?:[0-9]{{0,7}}[{''.join(letters)}][ ,+]*)+", text.upper()):
            return None
        bet: Counter[Card] = Counter()
        for chips, letter in re.findall("([0-9]*)([A-Z])", text.upper()):
            bet[letters[letter]] += int(chips or 1)
        return dict(+bet)

    def _left(self, seat: int, out: int) -> int:
        cell = f"left{seat}"
        text = self.cells.get(cell, "")
        if seat == out or seat not in self.state.order:
            if text and self.typed and "out" in self.cells:
                self.wrong[cell] = _("%(name)s has no cards left.") % {"name": self.labels[seat]}
            return 0
        if re.fullmatch("[0-9]{1,2}", text):
            return int(text)
        (self.wrong if text else self.missing)[cell] = _("How many cards had %(name)s left?") % {
            "name": self.labels[seat]
        }
        return 1
