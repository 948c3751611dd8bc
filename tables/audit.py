"""Replays every match from its first chip, and compares what is stored with what should be."""

from collections import defaultdict
from collections.abc import Iterator

from engine.chips import Move, balances, net_effect
from engine.errors import Refusal
from engine.events import Join
from engine.match import Step, replay
from engine.state import MatchState
from tables.ledger import reversed_move
from tables.models import Entry, Match, Transfer
from tables.score_sheet import status_of
from tables.settlement import seat_result, stands, stored_result
from tables.snapshot import snapshot

_BATCH = 100

_Posted = list[tuple[int, Move]]  # an entry's transfers with their round: its moves, then any reversals
_Postings = dict[int, _Posted]


def audit_matches() -> Iterator[tuple[Match, list[str]]]:
    """Every match with what is wrong in it. What is merely waiting for settlement is not wrong."""
    ids = list(Match.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        for match, postings in _read(ids[start : start + _BATCH]):
            try:
                yield match, list(_problems(match, postings))
            except Refusal as refusal:
                yield match, [f"it can't be replayed. {refusal}"]
            except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
                yield match, [f"what is stored of it can't be read ({error!r})"]


def _read(ids: list[int]) -> list[tuple[Match, _Postings]]:
    """Matches and their transfers as of one moment, though a night may be running."""
    with snapshot():
        matches = list(Match.objects.filter(pk__in=ids).order_by("pk").prefetch_related("seats", "entries", "waiting"))
        transfers = Transfer.objects.filter(match__in=ids).order_by("reversal", "line")
        rows = list(transfers.values_list("match", "entry", "round", *Move._fields))
    postings: dict[int, _Postings] = {match.pk: defaultdict(list) for match in matches}
    for match_id, entry_id, number, *move in rows:
        postings[match_id][entry_id].append((number, Move(*move)))
    return [(match, postings[match.pk]) for match in matches]


def _problems(match: Match, postings: _Postings) -> Iterator[str]:
    entries = sorted(match.entries.all(), key=lambda entry: entry.position)
    sheet = [entry for entry in entries if entry.struck_by_id is None]
    kinds = [entry.kind for entry in sheet] + [each.kind for each in match.waiting.all()]
    seats = len(match.seats.all()) - kinds.count(Join.kind)
    state = MatchState.start(match.rules, seats, match.first_dealer, match.state.opening)
    steps = dict(zip(sheet, replay(state, [entry.event for entry in sheet]), strict=True))
    for entry, step in steps.items():
        if entry.before(match.rules) != step.before or entry.round != step.after.rounds_played:
            yield f"{entry} is stored with other stacks or pots than a replay gives"
        state = step.after
    void = match.status == Match.Status.VOID
    if match.state != state or match.status != status_of(state, void):
        yield "its stacks, pots or status differ from a replay"
    for entry in entries:
        yield from _posting_problems(match, entry, steps.get(entry) or entry.step(match.rules), postings[entry.pk])
    if match.settled:
        held = net_effect(move for posted in postings.values() for _round, move in posted)
        due = {} if void else balances(state)
        for account in sorted(held.keys() | due.keys()):
            if held.get(account, 0) != due.get(account, 0):
                yield f"{account} holds {held.get(account, 0)} in the ledger, but a replay gives {due.get(account, 0)}"
        moves = [move for step in steps.values() for move in step.moves]
        for seat in match.seats.all():
            if stored_result(seat) != seat_result(match, seat.number, moves):
                yield f"the result of seat {seat.number} ({seat.label}) differs from a replay"


def _posting_problems(match: Match, entry: Entry, step: Step, found: _Posted) -> Iterator[str]:
    if entry.posted != stands(entry, match) and (match.settled or not entry.due):
        yield f"{entry} is {'in' if entry.posted else 'missing from'} the ledger, and settlement will not mend that"
    allowed = [step.moves] if entry.posted else [[], step.moves + [reversed_move(move) for move in step.moves]]
    if found not in [[(entry.round, move) for move in moves] for moves in allowed]:
        yield f"the transfers of {entry} differ from a replay"
