from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.events import EVENTS, Event
from engine.match import Step, judge
from engine.rules import Rules
from engine.state import MatchState
from tables.dealt.bot_names import in_readers_language
from tables.keys import new_code, new_key
from tables.models.locking import LockingManager
from tables.models.sentence_fields import SentenceCharField


class TableCode(models.Model):
    """Lets a phone score the matches played at one table. The code is typed; the key is in the QR code."""

    code = models.CharField(max_length=7, unique=True, default=new_code)
    key = models.CharField(max_length=32, unique=True, default=new_key)

    def __str__(self) -> str:
        return f"table code {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table-link", args=[self.key])

    @property
    def spaced(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"


class Match(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        VOID = "void", _("Void")

    title = SentenceCharField(max_length=100)
    title_fact = models.JSONField(null=True)
    rules_json = models.JSONField()
    first_dealer = models.PositiveSmallIntegerField()
    dealt = models.BooleanField(default=False)
    code = models.ForeignKey(TableCode, models.SET_NULL, null=True, related_name="matches")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    state_json = models.JSONField()
    version = models.PositiveIntegerField(default=1)  # moves with every change, so that screens can poll it
    settled = models.BooleanField(default=False)  # the ledger and the seats' results have caught up
    closed = models.BooleanField(default=False)  # locked against any change
    carried_on = models.BooleanField(default=False, db_default=False)  # locked, as later matches opened from its end
    sheet_to_come = models.BooleanField(default=False)  # its players have got up, and its result is not all in
    opened_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    objects = LockingManager["Match"]()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["changed_at"], condition=models.Q(settled=False), name="unsettled_matches"),
            models.Index(fields=["dealt"], condition=models.Q(status="playing"), name="matches_in_play"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_json(self.rules_json)

    @property
    def state(self) -> MatchState:
        """Where the score sheet stands, which may be ahead of the ledger."""
        return MatchState.from_json(self.rules, self.state_json)

    @property
    def labels(self) -> list[str]:
        """As they are shown."""
        return [seat.name for seat in self.seats.all()]

    @property
    def occupied(self) -> bool:
        """People are sitting at it."""
        return self.status == Match.Status.PLAYING and not self.sheet_to_come

    @property
    def sheet(self) -> "models.QuerySet[Entry]":
        """The entries that stand, in order."""
        return self.entries.filter(struck_by=None).order_by("position")


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    label = models.CharField(max_length=130)
    bot = models.CharField(max_length=20, blank=True)
    substitute = models.CharField(max_length=130, blank=True)  # the label of whoever took the seat over
    # At a dealt table, false for a person until a move is made from their seat. Without one, the seat gets no result.
    took_part = models.BooleanField(default=True, db_default=True)

    # The result, written by settlement. `place` is null unless the match is finished and counts;
    # `chips` and `net_chips` are also null for history that has places only.
    place = models.PositiveSmallIntegerField(null=True)
    chips = models.PositiveIntegerField(null=True)
    net_chips = models.IntegerField(null=True)
    horses_won = models.PositiveIntegerField(default=0)
    biggest_pot = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat_per_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """The label, in the reader's language if it is a bot's."""
        return in_readers_language(self.label, self.bot)

    @property
    def is_opponent(self) -> bool:
        """Whether the standings place it."""
        return self.took_part and not self.bot

    @property
    def sitter(self) -> str:
        """Who is in it now."""
        return self.substitute or self.name


class Entry(models.Model):
    """A line of a match's score sheet: a round, or something between rounds. A wrong one is struck out, not changed."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="entries")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    round = models.PositiveIntegerField()  # this round's number, or that of the round it follows
    event_json = models.JSONField()
    before_json = models.JSONField()  # the state it starts from, so that nothing has to replay the match
    by = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)
    # Set if nobody stated the round that it follows. A round that a phone had saved by then belongs before it.
    assumed_at = models.DateTimeField(null=True)
    struck_by = models.ForeignKey("Change", models.PROTECT, null=True, related_name="struck")
    posted = models.BooleanField(default=False)  # its transfers are in the ledger, and not reversed
    due = models.BooleanField(default=True)  # settlement has yet to look at it

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["match"], condition=models.Q(due=True), name="entries_due")]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "position"], condition=models.Q(struck_by=None), name="one_entry_per_position"
            ),
            models.UniqueConstraint(
                fields=["match", "round"], condition=models.Q(struck_by=None, kind="round"), name="one_entry_per_round"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.round}"

    @property
    def event(self) -> Event:
        return EVENTS[self.kind].from_json(self.event_json)

    def before(self, rules: Rules) -> MatchState:
        """`rules` are the match's. An entry from before they were corrected has kept its own."""
        earlier = self.before_json.get("rules")
        return MatchState.from_json(Rules.from_json(earlier) if earlier else rules, self.before_json)

    def labels(self, now: list[str]) -> list[str]:
        """The names on the seats as they were numbered then: some may have been taken off the table since."""
        then = list(now)
        for seat in reversed(self.before_json.get("seats_removed", [])):
            then.insert(seat, str(_("Someone who didn't play")))
        return then

    def step(self, rules: Rules) -> Step:
        return judge(self.before(rules), self.event)
