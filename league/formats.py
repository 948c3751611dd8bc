"""A tournament's format: its stages, how it is written as JSON, and which formats can work. Knows no database."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from engine import fields
from engine.errors import Refusal, gettext_noop, ngettext_noop
from engine.rules import MAX_CHIPS, MAX_SEATS, MIN_SEATS, Rules

MOST_PLAYERS, MOST_SITTINGS = 400, 30  # of any night
MOST_STAGES = 10
MOST_ANTES = 50
MOST_PRIZES, LONGEST_PRIZE = 20, 200
TABLE_SIZE = 6


class Kind(StrEnum):
    QUALIFYING = "qualifying"
    KNOCKOUT = "knockout"
    FREEZE_OUT = "freeze_out"


_OWN_KEYS = {Kind.QUALIFYING: ["sittings", "seating"], Kind.KNOCKOUT: [], Kind.FREEZE_OUT: ["antes"]}
_OFF_IN_A_FREEZE_OUT = {"raise_every": None, "leftover": "unclaimed"}
_NOT_TEXT = re.compile("[\x00-\x1f\ud800-\udfff]")  # a database may refuse these


@dataclass(frozen=True)
class Stage:
    kind: Kind
    players: int | None = None  # None is everyone who is still in
    table_size: int = TABLE_SIZE
    rules: Mapping[str, Any] = field(default_factory=dict)  # laid over the night's
    sittings: int = 1
    seating: str = "mix"
    antes: tuple[int, ...] = ()

    def ante_at(self, level: int) -> int:
        """Levels count from 1. Past the end of `antes`, each doubles the one before."""
        beyond = max(level - len(self.antes), 0)
        return min(self.antes[level - beyond - 1] * 2**beyond, MAX_CHIPS)

    def rules_over(self, usual: Rules, level: int = 1) -> Rules:
        if self.kind != Kind.FREEZE_OUT:
            return usual.changed(dict(self.rules))
        rules = usual.changed({**self.rules, **_OFF_IN_A_FREEZE_OUT, "ante": self.ante_at(level)})
        if rules.rounds is None:
            raise Refusal(gettext_noop("A freeze-out is played in levels, so it needs a number of rounds for each."))
        return rules

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"kind": self.kind.value, "table_size": self.table_size}
        if self.players:
            data["players"] = self.players
        if self.rules:
            data["rules"] = dict(self.rules)
        if self.kind == Kind.QUALIFYING:
            data |= {"sittings": self.sittings, "seating": self.seating}
        if self.kind == Kind.FREEZE_OUT:
            data["antes"] = list(self.antes)
        return data

    @classmethod
    def from_json(cls, value: object) -> "Stage":
        data = fields.mapping(value, "stage")
        kind = Kind(fields.one_of(fields.required(data, "kind"), "kind", list(Kind)))
        _check_keys(data, ["kind", "players", "table_size", "rules", *_OWN_KEYS[kind]])
        rules = fields.mapping(data.get("rules", {}), "rules")
        return cls(
            kind,
            players=None if data.get("players") is None else _read_players(data["players"]),
            table_size=fields.whole(data.get("table_size", TABLE_SIZE), "table_size", MIN_SEATS, MAX_SEATS),
            rules=rules,
            sittings=fields.whole(data.get("sittings", 1), "sittings", 1, MOST_SITTINGS),
            seating=fields.one_of(data.get("seating", "mix"), "seating", ("mix", "standing")),
            antes=_read_antes(fields.required(data, "antes"), rules) if kind == Kind.FREEZE_OUT else (),
        )


@dataclass(frozen=True)
class Format:
    stages: tuple[Stage, ...]
    seeding: str | None = None
    decides_title: bool = False
    prizes: tuple[str, ...] = ()

    def check_rules(self, usual: Rules, first: int = 0) -> None:
        """Refuse a stage, from the `first` on, whose rules can't be laid over these."""
        for index, stage in enumerate(self.stages[first:], first):
            try:
                for level in range(1, len(stage.antes) + 2):
                    stage.rules_over(usual, level)
            except Refusal as refusal:
                raise refusal.at(gettext_noop("Stage %(number)s"), number=index + 1) from None

    def admits_latecomers(self, stage: int, step: int) -> bool:
        """Whether someone new may enter in that sitting or level of that stage. Nobody enters past a cut."""
        so_far = self.stages[: stage + 1]
        if so_far[-1].kind == Kind.FREEZE_OUT:
            return stage == 0 and step == 1 and not so_far[-1].players
        return all(each.kind == Kind.QUALIFYING and not each.players for each in so_far)

    def fields_for(self, entrants: int) -> list[int]:
        """How many play in each stage."""
        return [entrants := min(entrants, stage.players or entrants) for stage in self.stages]

    def to_json(self) -> dict[str, Any]:
        return {
            "stages": [stage.to_json() for stage in self.stages],
            "seeding": self.seeding,
            "decides_title": self.decides_title,
            "prizes": list(self.prizes),
        }

    @classmethod
    def from_json(cls, value: object) -> "Format":
        data = fields.mapping(value, "format")
        _check_keys(data, ["stages", "seeding", "decides_title", "prizes"])
        listed = fields.listed(fields.required(data, "stages"), "stages")
        if not 1 <= len(listed) <= MOST_STAGES:
            raise Refusal(gettext_noop("A tournament has from 1 to %(most)s stages."), most=MOST_STAGES)
        stages: list[Stage] = []
        for number, each in enumerate(listed, 1):
            try:
                stages.append(_following(stages, Stage.from_json(each)))
            except Refusal as refusal:
                raise refusal.at(gettext_noop("Stage %(number)s"), number=number) from None
        return cls(
            tuple(stages),
            seeding=None if data.get("seeding") is None else fields.one_of(data["seeding"], "seeding", ["season"]),
            decides_title=fields.flag(data.get("decides_title", False), "decides_title"),
            prizes=_read_prizes(data.get("prizes", [])),
        )


def _following(earlier: list[Stage], stage: Stage) -> Stage:
    if earlier and earlier[-1].kind == Kind.FREEZE_OUT:
        raise Refusal(gettext_noop("Nothing can follow a freeze-out, since it leaves only one player."))
    left = min((each.players for each in earlier if each.players), default=MOST_PLAYERS)
    if stage.players and stage.players > left:
        raise Refusal(
            ngettext_noop(
                "A cut can't grow: this stage takes %(players)s player, but only %(left)s are left.",
                "A cut can't grow: this stage takes %(players)s players, but only %(left)s are left.",
                stage.players,
            ),
            players=stage.players,
            left=left,
        )
    return stage


def _check_keys(data: dict[str, Any], known: list[str]) -> None:
    for key in data:
        if key not in known:
            raise Refusal(
                gettext_noop("There is no key %(key)s here. The keys are %(known)s."),
                key=fields.shown(key),
                known=", ".join(known),
            )


def _read_players(value: object) -> int:
    if type(value) is int and value < MIN_SEATS:
        raise Refusal(gettext_noop("A stage needs at least three players, not %(count)s."), count=fields.shown(value))
    return fields.whole(value, "players", MIN_SEATS, MOST_PLAYERS)


def _read_antes(value: object, rules: dict[str, Any]) -> tuple[int, ...]:
    antes = tuple(fields.whole(each, "antes", most=MAX_CHIPS) for each in fields.listed(value, "antes"))
    if not 1 <= len(antes) <= MOST_ANTES or not antes[-1]:
        raise Refusal(
            gettext_noop("A freeze-out needs from 1 to %(most)s antes, and the last must be at least 1."),
            most=MOST_ANTES,
        )
    for key, off in _OFF_IN_A_FREEZE_OUT.items():
        if rules.get(key, off) != off:
            raise Refusal(
                gettext_noop("A freeze-out can't use %(key)s: its antes rise by level, and its pots carry over."),
                key=key,
            )
    return antes


def _read_prizes(value: object) -> tuple[str, ...]:
    prizes = tuple(" ".join(fields.text(each, "prizes").split()) for each in fields.listed(value, "prizes"))
    if len(prizes) > MOST_PRIZES or any(len(prize) > LONGEST_PRIZE or _NOT_TEXT.search(prize) for prize in prizes):
        raise Refusal(
            gettext_noop("There can be %(most)s prizes, each a line of plain text of up to %(longest)s characters."),
            most=MOST_PRIZES,
            longest=LONGEST_PRIZE,
        )
    return prizes
