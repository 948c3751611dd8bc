"""What happens at a table, with the laws that an outage and a replay change nothing."""

from contextlib import suppress

from django.utils import timezone

from engine.events import FinalCounts, Recount, RoundReport
from league.models import Player, Table
from league.nights import reseating
from league.nights.absences import take_off_from, take_off_table
from league.nights.opening import Bot, open_table
from league.players.roster import add_player
from tables import between_rounds, corrections, kept, matches
from tables.dealt import moves, seating
from tables.dealt.game import Game
from tables.dealt.seat_view import seat_view
from tables.grid import Typed, save_grid
from tables.models import KeptReport, Match
from tables.reporting import report_final_counts
from tables.restarting import correct_rules
from tests.club import random_round
from tests.life.club import BY, Skip, action
from tests.life.evening import counts_for, play_a_round
from tests.seat_moves import any_move
from tests.seats import work


@action
def report_a_round(club):
    play_a_round(club, club.playing().match)


@action
def correct_a_result(club):
    match = club.finished().match
    if match.state.counted and match.state.chips_known:
        club.attempt(corrections.correct_final_counts, match.pk, counts_for(club, match), BY, "Misread")
    else:
        entry = club.pick(match.sheet.filter(kind=RoundReport.kind))
        report = random_round(entry.before(match.rules), club.dice)
        club.attempt(corrections.correct_round, match.pk, entry.round, report, BY, "Misread", club.chance())


@action
def keep_a_miscount(club):
    match = club.playing().match
    counts = counts_for(club, match)
    chips = (counts.chips[0] + 1, *counts.chips[1:])
    club.attempt(report_final_counts, match.pk, FinalCounts(chips, pots=counts.pots, miscount=True), BY)


@action
def recount(club):
    match = club.playing().match
    state = match.state
    shares = dict(zip(state.order, club.split(sum(state.chips), len(state.order)), strict=True))
    counted = Recount(tuple(shares.get(seat, 0) for seat in range(state.seats)), state.pots)
    club.attempt(corrections.recount, match.pk, counted, BY, "Recounted")


@action
def undo_the_last_entry(club):
    match = club.table().match
    club.attempt(corrections.undo_last, match.pk, match.sheet.last().pk, BY, "Mistake")


@action
def end_a_typed_sheet(club):
    match = club.playing().match
    club.attempt(save_grid, match.pk, Typed(1, {}, {}, ends=club.chance()), BY, "Typed")


@action
def change_a_tables_rules(club):
    club.attempt(correct_rules, club.table().match_id, club.pick([{"chips": 12}, {"rounds": 3}]), BY, "Misread")


@action
def someone_leaves(club):
    table = club.playing()
    after = table.match.state.rounds_played + club.chance()
    club.attempt(matches.leave, table.match_id, club.seat(table), BY, after=after, assumed=club.chance())


@action
def move_a_departure(club):
    match = club.playing().match
    club.attempt(matches.leave, match.pk, club.dice.randrange(match.state.seats), BY, after=2)
    line = club.pick(between_rounds.lines_between(match))
    club.attempt(between_rounds.move, match.pk, line.kind, line.seat, club.dice.randint(0, 2), BY, "Later")


@action
def someone_joins(club):
    table = club.playing()
    club.attempt(reseating.add_latecomer, table, club.bystander(), BY, after=table.match.state.rounds_played)


@action
def someone_takes_over(club):
    table = club.playing()
    club.attempt(reseating.substitute, table, club.seat(table), club.bystander(), BY)


@action
def someone_never_sat_down(club):
    tables = [table for table in club.room.uncounted if table.match.state.seats > 3]
    free = (player for player in Player.objects.all() if player not in club.room.seated)
    table = club.pick(tables or [club.attempt(open_table, club.night_id, club.some(free, 4, 5), BY)])
    if club.chance():
        club.attempt(take_off_table, table, club.seat(table), BY)
    else:
        club.attempt(take_off_from, club.pick(table.participations.order_by("pk")), BY)


@action
def a_name_was_wrong(club):
    table = club.table()
    club.attempt(reseating.swap_player, table, club.seat(table), club.player(), BY, "Misheard")


@action
def the_table_gets_up(club):
    club.attempt(matches.set_sheet_to_come, club.playing().match_id, club.chance(0.7), BY)


@action
def void_a_table(club):
    club.attempt(matches.void, club.table().match_id, BY, "Misdeal")


@action
def replay_a_table(club):
    club.attempt(reseating.replay_table, club.table(), BY, "Misdeal")


@action
def replay_gives_what_one_match_would(club):
    table = club.playing()
    if table.match.sheet.count() > 1 or table.match.waiting.exists():
        raise Skip
    with suppress(Skip):
        club.attempt(reseating.substitute, table, club.seat(table), club.bystander(), BY)
    counts = counts_for(club, table.match)

    def count(table):
        club.attempt(report_final_counts, table.match_id, counts, BY)

    replayed = club.would(lambda: count(club.attempt(reseating.replay_table, table, BY, "Misdeal")))
    assert replayed == club.would(lambda: count(table))


@action
def an_outage_changes_no_stack(club):
    """The phone saves each round as it is played, and the organiser records someone's coming or going between two."""
    table = club.playing()
    match_id, newcomer, seat = table.match_id, club.bystander(), club.seat(table)
    if table.match.waiting.exists() or table.match.sheet_to_come or table.match.closed:
        raise Skip
    happening = club.pick(["leave", "join", "time"])

    def organiser():
        when = {"after": between_rounds.round_being_played(Match.objects.get(pk=match_id)), "assumed": True}
        if happening == "leave":
            club.attempt(matches.leave, match_id, seat, BY, **when)
        elif happening == "join":
            club.attempt(reseating.add_latecomer, Table.objects.get(pk=table.pk), newcomer, BY, **when)
        else:
            club.attempt(matches.call_time, match_id, BY, **when)

    def stacks():
        match = Match.objects.get(pk=match_id)
        return match.state.chips, match.state.pots, match.status, match.kept.count()

    saved = []

    def play():
        state = Match.objects.get(pk=match_id).state
        if state.play_over:
            raise Skip
        saved.append((state.rounds_played + 1, random_round(state, club.dice)))
        club.attempt(kept.report_or_keep, match_id, *saved[-1], BY)

    def offline():
        before = timezone.now()
        organiser()
        for (number, report), at in zip(saved, (before, timezone.now()), strict=True):
            kept.report_or_keep(match_id, number, report, BY, saved_at=at)

    online = club.would(lambda: (play(), organiser(), play()), stacks)
    assert club.would(offline, stacks) == online


@action
def a_report_out_of_step_is_kept_or_refused(club):
    """Never dropped without a word."""
    match = club.table().match
    entry = club.pick(match.sheet.filter(kind=RoundReport.kind))
    report = random_round(entry.before(match.rules), club.dice)
    try:
        club.attempt(kept.report_or_keep, match.pk, entry.round, report, BY, saved_at=timezone.now())
    except kept.Kept as answer:
        assert KeptReport.objects.filter(pk=answer.kept.pk).exists()
    else:
        assert match.sheet.get(kind=RoundReport.kind, round=entry.round).event.out == report.out


@action
def decide_on_a_kept_report(club):
    report = club.pick(KeptReport.objects.order_by("pk"))
    club.attempt(club.pick([kept.accept, kept.discard]), report.match_id, [report.pk], BY)


@action
def play_at_a_dealt_table(club):
    seats = [add_player(club.new_name(), BY), club.bystander(), Bot("simple")]
    match = club.attempt(open_table, club.night_id, seats, BY, first_dealer=0).match
    link = match.dealing.links.get(seat__number=0)
    club.attempt(seating.claim, link, move_here=True)
    club.attempt(seating.replace_link, link, BY)
    club.attempt(seating.set_move_seconds, match.pk, 60)
    for _move in range(club.dice.randint(0, 12)):
        work(match)
        game = Game(Match.objects.get(pk=match.pk))
        for seat in game.waiting_for[:1]:
            club.attempt(moves.make_move, match.pk, seat, any_move(seat_view(game, seat)))
    club.attempt(moves.set_away, match.pk, 1, club.chance())
