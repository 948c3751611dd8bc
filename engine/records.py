"""Match records: a whole match as one JSON object, which anyone can replay."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine import fields
from engine.errors import Refusal, gettext_noop
from engine.events import EVENTS, Event, Join, Json, RoundReport, Start
from engine.match import Step, replay
from engine.opening import Opening
from engine.rules import MAX_ROUNDS, Rules
from engine.state import MatchState

FORMAT = "newmarket-match/1"
MAX_TABLE_NUMBER = 30_000

_BETWEEN_ROUNDS = [kind for kind in EVENTS if kind not in (Start.kind, RoundReport.kind)]


@dataclass(frozen=True, slots=True)
class RecordedPlayer:
    name: str
    bot: str = ""
    substitute: str = ""  # who took the seat over
    id: str = ""  # tells namesakes apart


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    players: tuple[RecordedPlayer, ...]  # latecomers last
    first_dealer: int
    events: tuple[Event, ...]  # all but the Start
    void: bool = False
    date: datetime.date | None = None
    sitting: int = 1
    table: int = 1
    opening: Opening | None = None

    @property
    def start(self) -> MatchState:
        latecomers = sum(isinstance(event, Join) for event in self.events)
        return MatchState.start(self.rules, len(self.players) - latecomers, self.first_dealer, self.opening)

    def steps(self) -> Iterator[Step]:
        """The match, judged event by event from the handing out of chips."""
        return replay(self.start, (Start(), *self.events))

    def to_json(self) -> Json:
        rounds: list[Json] = []
        events: list[Json] = []
        for _before, event, state, _moves in self.steps():
            if isinstance(event, RoundReport):
                rounds.append(event.to_json() | _holdings(state))
            elif not isinstance(event, Start):
                events.append({"after": state.rounds_played, "type": event.kind} | event.to_json())
        data: Json = {
            "format": FORMAT,
            "rules": self.rules.to_json(),
            "players": [player.name for player in self.players],
            "first_dealer": self.first_dealer,
        }
        if opening := self.start.opening:
            data["opening"] = opening.to_json()
        if self.date:
            data |= {"date": self.date.isoformat(), "sitting": self.sitting, "table": self.table}
        for key, name in _PER_PLAYER.items():
            if any(values := [getattr(player, name) or None for player in self.players]):
                data[key] = values
        data |= {"rounds": rounds} | ({"events": events} if events else {}) | ({"void": True} if self.void else {})
        return data | {"places": outcome(state)["places"]}


_PER_PLAYER = {"bots": "bot", "substitutes": "substitute", "player_ids": "id"}


def outcome(state: MatchState) -> Json:
    return _holdings(state) | {"places": list(places) if (places := state.places) else None}


def read_record(data: object) -> tuple[Record, MatchState]:
    """Replay a record, checking every result that it states. Returns it with the state it ends in."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(gettext_noop('This is not a match record: it must have "format": "%(format)s".'), format=FORMAT)
    rounds = fields.listed(fields.required(data, "rounds"), "rounds")
    record = Record(
        rules=Rules.from_json(data.get("rules", {})),
        players=_read_players(data),
        first_dealer=fields.whole(data.get("first_dealer", 0), "first_dealer"),
        events=tuple(_read_events(rounds, fields.listed(data.get("events", []), "events"))),
        void=fields.flag(data.get("void", False), "void"),
        date=None if data.get("date") is None else _read_date(data["date"]),
        sitting=fields.whole(data.get("sitting", 1), "sitting", 1, MAX_TABLE_NUMBER),
        table=fields.whole(data.get("table", 1), "table", 1, MAX_TABLE_NUMBER),
        opening=None if data.get("opening") is None else Opening.from_json(data["opening"]),
    )
    for _before, event, state, _moves in record.steps():
        if isinstance(event, RoundReport):
            _check_stated(
                rounds[state.rounds_played - 1], _holdings(state), gettext_noop("Round %(number)s"), state.rounds_played
            )
    _check_stated(data, {"places": outcome(state)["places"]}, gettext_noop("The end"))
    return record, state


def _holdings(state: MatchState) -> Json:
    return {"chips": list(state.chips), "pots": dict(state.pots)}


def _check_stated(data: Json, results: Json, place: str, number: int = 0) -> None:
    for key, result in results.items():
        if data.get(key, result) != result:
            raise Refusal(
                gettext_noop("The record gives %(key)s as %(stated)s, but the play gives %(result)s."),
                key=key,
                stated=fields.shown(data[key]),
                result=fields.shown(result),
            ).at(place, number=number)


def _read_players(data: Json) -> tuple[RecordedPlayer, ...]:
    names = fields.listed(fields.required(data, "players"), "players")
    details: list[dict[str, Any]] = [{"name": fields.text(name, "players")} for name in names]
    for key, name in _PER_PLAYER.items():
        values = fields.listed(data.get(key, [None] * len(names)), key)
        if len(values) != len(names):
            raise Refusal(gettext_noop("%(key)s needs one entry for each player."), key=key)
        for detail, value in zip(details, values, strict=True):
            detail[name] = "" if value is None else fields.text(value, key)
    return tuple(RecordedPlayer(**detail) for detail in details)


def _read_events(rounds: list[Any], others: list[Any]) -> Iterator[Event]:
    if len(rounds) + len(others) > 2 * MAX_ROUNDS:
        raise Refusal(gettext_noop("A match has at most %(most)s rounds."), most=f"{MAX_ROUNDS:,}")
    after: defaultdict[int, list[Event]] = defaultdict(list)
    for other in others:
        kind = fields.one_of(fields.mapping(other, "events").get("type"), "type", _BETWEEN_ROUNDS)
        after[fields.whole(other.get("after"), "after", 0, len(rounds))].append(EVENTS[kind].from_json(other))
    yield from after[0]
    for number, each in enumerate(rounds, 1):
        try:
            yield RoundReport.from_json(fields.mapping(each, "rounds"))
        except Refusal as refusal:
            raise refusal.at(gettext_noop("Round %(number)s"), number=number) from None
        yield from after[number]


def _read_date(value: object) -> datetime.date:
    try:
        return datetime.date.fromisoformat(fields.text(value, "date"))
    except ValueError:
        raise Refusal(
            gettext_noop("date must be written like 2026-10-02, not %(value)s."), value=fields.shown(value)
        ) from None
