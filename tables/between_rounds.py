"""Arrivals, departures and calls of time. Each belongs after a round, and waits for it however late that is sent.

`after` is that round, and None means at once. `assumed` says that nobody named it, so it is the one being played. The
server knows only the rounds that have reached it, so `tables.moments` moves both kinds on when a late one comes in.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from engine import fields
from engine.errors import Conflict, Refusal
from engine.events import Join, Leave, RoundReport, TimeCalled
from engine.rounds import check_seat
from engine.rules import MAX_ROUNDS, check_table_size
from engine.state import MatchState
from tables import score_sheet
from tables.dealt.game import Game
from tables.models import Match
from tables.redraft import BETWEEN, Line, Redraft, rewrite
from tables.score_sheet import Stored


def lines_between(match: Match) -> list[Line]:
    """Those on the sheet, then those that wait."""
    stored = [Line.of_entry(entry) for entry in match.sheet.filter(kind__in=BETWEEN)]
    return stored + [Line.of_waiting(row) for row in match.waiting.all()]


def round_being_played(match: Match) -> int:
    """Whatever happens now belongs after this round. Between its rounds, a dealt table takes it at once."""
    in_play = Game(match).round_in_hand if match.dealt else not match.state.play_over
    return match.state.rounds_played + in_play


def placed(match: Match, kind: str, seat: int | None, after: int | None, by: str, assumed: bool = False) -> Redraft:
    """The sheet with this one after that round, whether it is new or was after another."""
    score_sheet.check_open(match)
    played, is_a_moment = match.state.rounds_played, assumed or after is None
    known = lines_between(match)
    old = next((line for line in known if (line.kind, line.seat) == (kind, seat)), None)
    now = round_being_played(match) if kind == Leave.kind or not match.dealt else played
    if old and (assumed or (match.dealt and after is None and not old.entry)):
        after = old.after  # sent again, so it must not follow the rounds that have come in since
    elif match.state.play_over and is_a_moment:
        raise Conflict(_("The match is over, so nothing more can be played."))
    elif (match.dealt and after in (None, played)) or (assumed and after is not None):
        after = now  # not the round that a form offered, which may have ended while the form was open
    after = played if after is None else fields.whole(after, "after", 0, match.rules.rounds or MAX_ROUNDS)
    redraft = Redraft(match, min(after, played, old.after if old else after))
    if old and old.after == after:
        return redraft.replay()
    if match.dealt and (old or after != now):
        raise Conflict(
            _("The server deals this table, so this can only happen now, after round %(played)s."), played=now
        )
    line = Line.between(kind, seat, after, by, timezone.now() if is_a_moment else None)
    check_order(match, [*(each for each in known if each is not old), line])
    if stood := redraft.find(kind, seat):
        redraft.remove(stood)
    if match.dealt and kind == TimeCalled.kind:
        for leaving in redraft.waiting:
            leaving.after = played  # the round that they were to finish is thrown in
    redraft.waiting.append(line)
    redraft.replay()
    too_late = match.state.play_over if match.dealt else redraft.state.play_over
    if line in redraft.waiting and too_late and (kind == Join.kind or not old):
        raise Conflict(_("The match is over, so nothing more can be played."))
    return redraft


def check_order(match: Match, lines: list[Line]) -> None:
    """Refuse what could never take its place, whichever rounds come in."""
    arrivals = {line.seat or 0: line.after for line in lines if line.kind == Join.kind}
    seats = max([match.state.seats, *(seat + 1 for seat in arrivals)])
    if seats > match.state.seats:
        check_table_size(seats)
    for line in lines:
        if line.kind == Leave.kind and not 0 <= (line.seat or 0) < seats:
            check_seat(match.state, line.seat or 0)
        if line.kind == Leave.kind and line.after < arrivals.get(line.seat or 0, 0):
            raise Refusal(_("Nobody can leave before they arrive."))
        if line.kind == Join.kind and line.after < arrivals.get((line.seat or 0) - 1, 0):
            raise Refusal(_("Latecomers take their seats in the order they arrive, and another arrives later."))
        if line.kind == Join.kind and line.after == match.rules.rounds:
            raise Conflict(_("Round %(number)s is the last, so nobody can join after it."), number=line.after)
        if line.kind == TimeCalled.kind and not line.after and not match.dealt:
            raise Conflict(
                _("%(table)s has no rounds entered, so the book doesn't know its stacks. Enter its final counts."),
                table=match.title,
            )


def move(match_id: int, kind: str, seat: int | None, after: int, by: str, reason: str = "", key: str = "") -> Stored:
    def draft(match: Match) -> Redraft:
        _known(match, kind, seat)
        redraft = placed(match, kind, seat, after, by)
        redraft.tell(by, f"moved_{kind}", reason, after=after, **_named(match, seat))
        return redraft

    return rewrite(match_id, draft, key)


def withdraw(match_id: int, kind: str, seat: int | None, by: str, reason: str = "", key: str = "") -> Stored:
    """Undo it, wherever it stands."""

    def draft(match: Match) -> Redraft:
        score_sheet.check_open(match)
        if (line := _known(match, kind, seat)).entry:
            score_sheet.check_played(match)
        redraft = Redraft(match, min(line.after, match.state.rounds_played))
        take_out(redraft, kind, seat)
        redraft.tell(by, f"undid_{kind}", reason)
        return redraft.replay()

    return rewrite(match_id, draft, key)


def take_out(redraft: Redraft, kind: str, seat: int | None) -> None:
    if kind == Join.kind and redraft.find(kind, (seat or 0) + 1):
        raise Conflict(_("Another latecomer has taken the next seat. Undo that arrival first."))
    for each in (kind, Leave.kind) if kind == Join.kind else (kind,):
        if line := redraft.find(each, seat):
            redraft.remove(line)


def in_the_way(redraft: Redraft, number: int, report: RoundReport) -> list[Line]:
    """Those that stand just before a new round, though the round reads as if they had not yet happened."""
    seats = len(report.bets or report.backs or report.cards_left or ())

    def overtaken(line: Line) -> bool:
        seat = line.seat or 0
        if line.kind == Leave.kind:
            staked = any(
                each and seat < len(each) and each[seat] for each in (report.bets, report.backs, report.cards_left)
            )
            return staked or not any(report.bets or report.backs or ()) or seat in (report.out, *report.claims.values())
        return line.kind == TimeCalled.kind or (seats <= seat and seat not in (report.out, *report.claims.values()))

    before = (line for line in (*redraft.lines, *redraft.waiting) if line.kind in BETWEEN and line.after == number - 1)
    return [line for line in before if overtaken(line)]


def counting_state(match: Match) -> MatchState:
    """Where the match stands for final counts, which take in everyone who came and went."""
    state = match.state
    waiting = [Line.of_waiting(row) for row in match.waiting.all() if row.kind != TimeCalled.kind]
    for line in sorted(waiting, key=lambda line: BETWEEN.index(line.kind)):
        state = state if state.play_over else score_sheet.judged(match, state, line.event).after
    return state


def _known(match: Match, kind: str, seat: int | None) -> Line:
    for line in lines_between(match):
        if (line.kind, line.seat) == (kind, seat):
            return line
    raise Conflict(_("That has been undone already. Look at the match again."))


def _named(match: Match, seat: int | None) -> dict[str, object]:
    return {} if seat is None else {"name": match.seats.get(number=seat)}
