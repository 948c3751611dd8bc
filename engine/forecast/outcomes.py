"""How rounds turn out, from real card play. Random leads take no notice of chips, so outcomes can be used again."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.bots import at_random
from engine.cards import SUITS
from engine.forecast.lanes import Lanes
from engine.play import NOBODY, Play
from engine.rules import Rules

# By players left. A long match is spent mostly with two or three.
_DEALS = {2: 1200, 3: 700, 4: 400, 5: 250, 6: 200, 7: 150, 8: 150}
# Suits can be renamed without changing the game if colours stay paired, which makes four outcomes of each deal.
_RENAMINGS = [str.maketrans(SUITS, suits) for suits in ("CDHS", "SHDC", "DCSH", "HSCD")]
_LEAST_ROWS = 4000
_SLACK = 64


class Outcomes(NamedTuple):
    """One round in every lane. Each list is by seat, counted from the dealer."""

    out: list[int]  # masks
    claims: list[list[int]]  # masks, for each horse
    cards_left: list[int]


def draw(rules: Rules, seats: int, lanes: Lanes, rng: Random) -> Iterator[Outcomes]:
    """Endless rounds, in which each lane has an outcome picked at random."""
    card_rules = Rules(horses=rules.horses, ace=rules.ace, after_stop=rules.after_stop, dummy_swap=rules.dummy_swap)
    columns = _columns(card_rules, seats, lanes.width)[: (6 if rules.per_card else 5) * seats]
    rows, size = len(columns[0]) // lanes.width // 2, (lanes.count + _SLACK) * lanes.width
    assert lanes.count + _SLACK <= rows, "Each lane needs a row of its own."
    while True:
        # Reading bytes is slow beside shifting, so one stretch of each column serves for several rounds.
        start = rng.randrange(rows) * lanes.width
        stretches = [int.from_bytes(column[start : start + size], "little") for column in columns]
        for shift in rng.sample(range(_SLACK), _SLACK // 4):
            drawn = [stretch >> shift * lanes.bits for stretch in stretches]
            out, *claims, left = (drawn[at : at + seats] for at in range(0, 6 * seats, seats))
            yield Outcomes(out, claims, [cards & lanes.everywhere for cards in left])


@lru_cache(maxsize=16)
def _columns(rules: Rules, seats: int, width: int) -> list[bytes]:
    """For each seat: going out, then each horse, then cards left. Written twice over, so that a stretch can wrap."""
    rng = Random(seats)
    outcomes = list(_play(rules, seats, rng))
    rows = b"".join(
        row for _copy in range(1 + _LEAST_ROWS // len(outcomes)) for row in rng.sample(outcomes, len(outcomes))
    )
    fields = [rows[at :: 5 + seats] * 2 for at in range(5 + seats)]
    is_seat = [bytes(255 * (value == seat) for value in range(256)) for seat in range(seats)]
    masks = [_widen(field.translate(table), width, width) for field in fields[:5] for table in is_seat]
    return masks + [_widen(field, width, 1) for field in fields[5:]]


def _play(rules: Rules, seats: int, rng: Random) -> Iterator[bytes]:
    renamed = [[horse.translate(renaming) for horse in rules.horses] for renaming in _RENAMINGS]
    cards, order = [card for horses in renamed for card in horses], (*range(1, seats), 0)
    for _deal in range(_DEALS[seats]):
        play = Play.shuffled(rules, order, seats, rules.dummy_swap and at_random.swaps(rng.random), rng.random)
        out = play.finish_at_random(rng.random)
        played = play.who_played(cards)
        for horses in renamed:
            yield bytes([out, *[played.get(horse, NOBODY) for horse in horses], *play.left])


def _widen(values: bytes, width: int, filled: int) -> bytes:
    wide = bytearray(len(values) * width)
    for byte in range(filled):
        wide[byte::width] = values
    return bytes(wide)
