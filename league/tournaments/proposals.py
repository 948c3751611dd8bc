"""Formats that fit so many players into so many rounds. Plain Python."""

from bisect import bisect_left

from engine.rules import Rules
from league.formats import TABLE_SIZE, Format, Kind, Stage
from league.tournaments.forecast import forecast_format

_PLAYING = 0.9  # the share of the time that is left for cards, after counting chips and changing seats
_USUAL_ROUNDS, _FEWEST_ROUNDS, _MOST_SITTINGS = 10, 4, 4

# Chips, rounds a level and antes, from the most leisurely to the quickest.
_FREEZE_OUTS = [
    (30, 8, (1, 2, 3, 4, 6, 8, 12)),
    (20, 8, (1, 2, 3, 5, 8)),
    (20, 6, (1, 2, 3, 5, 8)),
    (20, 6, (1, 2, 3, 5)),
    (20, 5, (1, 2, 3, 5)),
    (20, 4, (1, 2, 3, 5)),
    (20, 4, (1, 2, 4)),
    (20, 3, (1, 2, 4)),
    (20, 3, (2, 4)),
    (20, 2, (2, 4)),
    (10, 2, (2, 4)),
    (10, 2, (3, 8, 20, 60)),
    (10, 1, (3, 8, 20, 60)),
]


def championship(players: int, rounds: int, usual: Rules) -> Format:
    """Everyone plays at least twice if there is time, and matches are shortened before a knockout is dropped."""
    budget, cuts = int(rounds * _PLAYING), _cuts(players, least_share=1.5)
    while len(cuts) > 1 and budget < (2 + len(cuts)) * _FEWEST_ROUNDS:
        cuts.pop(0)
    length = _match_length(usual, budget // (2 + len(cuts)))
    if length < _FEWEST_ROUNDS:
        length = _match_length(usual, budget // (1 + len(cuts)))
    sittings = max(1, min(_MOST_SITTINGS, budget // length - len(cuts)))
    qualifying = Stage(Kind.QUALIFYING, rules={"rounds": length}, sittings=sittings)
    return Format((qualifying, *_knockouts(cuts, length)))


def play_off(players: int, rounds: int, usual: Rules) -> Format:
    budget, cuts = int(rounds * _PLAYING), [8, 4] if 8 <= players < 12 else _cuts(players, least_share=1)
    while len(cuts) > 1 and budget < len(cuts) * _FEWEST_ROUNDS:
        cuts.pop(0)
    return Format(_knockouts(cuts, _match_length(usual, budget // len(cuts))), seeding="season", decides_title=True)


def freeze_out(players: int, rounds: int, usual: Rules) -> Format:
    """The most leisurely that ends in time nine times in ten, or else the quickest."""
    formats = [
        Format((Stage(Kind.FREEZE_OUT, rules={"chips": chips, "rounds": length}, antes=antes),))
        for chips, length, antes in _FREEZE_OUTS
    ]

    def fits(format: Format) -> bool:
        p90 = forecast_format(format, usual, players).p90
        return p90 is not None and p90 <= rounds * _PLAYING

    return formats[bisect_left(formats, True, hi=len(formats) - 1, key=fits)]


PROPOSALS = {"championship": championship, "freeze_out": freeze_out, "play_off": play_off}


def _cuts(players: int, least_share: float) -> list[int]:
    """Quarter-finals, semi-finals and a final, as far as there are `least_share` players for each seat."""
    final = TABLE_SIZE if players >= TABLE_SIZE * least_share else min(players, TABLE_SIZE if least_share == 1 else 4)
    return [size for size in (24, 12) if players >= size * least_share * (size // 12)] + [final]


def _match_length(usual: Rules, most: int) -> int:
    return max(1, min(usual.rounds or _USUAL_ROUNDS, most))


def _knockouts(cuts: list[int], length: int) -> tuple[Stage, ...]:
    size = cuts[-1] if len(cuts) > 1 else TABLE_SIZE
    return tuple(Stage(Kind.KNOCKOUT, players, size, {"rounds": length}) for players in cuts)
