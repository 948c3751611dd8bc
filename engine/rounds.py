"""The chip accounting of one round: stakes in, claims and the centre out. Needs no cards, but checks any it is given."""

from collections.abc import Mapping, Sized
from dataclasses import replace

from engine.cards import DECK, Card
from engine.chips import CENTRE, Move, horse_account, seat_account
from engine.errors import Refusal, gettext_noop
from engine.events import RoundReport
from engine.play import deal, replay_cards
from engine.stakes import check_bet, check_horse
from engine.state import MatchState


def checked_round(state: MatchState, report: RoundReport) -> RoundReport:
    """Refuse an impossible round. Returns the report with all that the rules imply spelled out."""
    report = _with_bets(state, report)
    check_claims(state, report.claims)
    check_in_play(state, report.out, gettext_noop("%(seat)s has no chips and no cards, so can't go out."))
    if report.cards:
        report = _agreeing_with_cards(state, report)
    if not state.rules.per_card:
        return replace(report, cards_left=None)
    _check_cards_left(state, report)
    return report


def pay_round(state: MatchState, report: RoundReport) -> tuple[MatchState, list[Move]]:
    """Move the chips of a round that is known to be possible."""
    chips, pots, order = list(state.chips), dict(state.pots), state.order
    moves, centre, winner = [], 0, seat_account(report.out)
    for seat, bet in enumerate(report.bets or ()):
        ante = state.stakes(seat).ante
        chips[seat] -= ante + sum(bet.values())
        centre += ante
        moves.append(Move(seat_account(seat), CENTRE, ante, "ante"))
        for horse in pots:
            if horse in bet:
                pots[horse] += bet[horse]
                moves.append(Move(seat_account(seat), horse_account(horse), bet[horse], "bet"))
    moves += pay_claims(chips, pots, report.claims, "claim")
    chips[report.out] += centre
    moves.append(Move(CENTRE, winner, centre, "out"))
    for seat, left in enumerate(report.cards_left or ()):
        paid = min(chips[seat], left * state.rules.per_card)
        chips[seat] -= paid
        chips[report.out] += paid
        moves.append(Move(seat_account(seat), winner, paid, "cards_left"))
    number = state.rounds_played + 1
    last_round = tuple(number if seat in order else last for seat, last in enumerate(state.last_round))
    after = replace(
        state, chips=tuple(chips), pots=pots, deal_from=order[-1] + 1, last_round=last_round, rounds_played=number
    )
    return after, moves


def pay_claims(chips: list[int], pots: dict[Card, int], claims: Mapping[Card, int], reason: str) -> list[Move]:
    """Empty each claimed pot into its claimant's stack, in place."""
    moves = []
    for horse, pot in pots.items():
        if horse in claims:
            moves.append(Move(horse_account(horse), seat_account(claims[horse]), pot, reason))
            chips[claims[horse]] += pot
            pots[horse] = 0
    return moves


def check_claims(state: MatchState, claims: Mapping[Card, int]) -> None:
    for horse, seat in claims.items():
        check_horse(state.rules, horse)
        check_in_play(state, seat, gettext_noop("%(seat)s has no chips and no cards, so can't claim a horse."))


def check_in_play(state: MatchState, seat: int, otherwise: str) -> None:
    check_seat(state, seat)
    if not state.chips[seat]:
        raise Refusal(otherwise, seat=seat)


def check_seat(state: MatchState, seat: int) -> None:
    if not 0 <= seat < state.seats:
        raise Refusal(
            gettext_noop("There is no seat %(number)s: this table's seats are 0 to %(last)s."),
            number=seat,
            last=state.seats - 1,
        )


def check_one_each(state: MatchState, values: Sized, field: str) -> None:
    if len(values) != state.seats:
        raise Refusal(
            gettext_noop("%(field)s needs one entry for each of the %(seats)s seats, not %(given)s."),
            field=field,
            seats=state.seats,
            given=len(values),
        )


def _with_bets(state: MatchState, report: RoundReport) -> RoundReport:
    bets = report.bets
    if bets is None:
        backs = (None,) * state.seats if report.backs is None else report.backs
        check_one_each(state, backs, "backs")
        bets = tuple(state.bet_on(seat, horse) for seat, horse in enumerate(backs))
    check_one_each(state, bets, "bets")
    for seat, bet in enumerate(bets):
        if bet:
            check_in_play(state, seat, gettext_noop("%(seat)s is out of chips and can't bet."))
        check_bet(state.rules, seat, bet, state.stakes(seat).bet, seat == state.dealer)
    return replace(report, bets=bets, backs=None)


def _agreeing_with_cards(state: MatchState, report: RoundReport) -> RoundReport:
    assert report.cards
    play = replay_cards(state.rules, report.cards, state.order, state.seats)
    if play.out != report.out:
        raise Refusal(gettext_noop("%(seat)s went out, by the cards played."), seat=play.out)
    for horse in state.rules.horses:
        if play.claims.get(horse) != report.claims.get(horse):
            raise Refusal(gettext_noop("The claim on %(horse)s doesn't agree with the cards played."), horse=horse)
    left = tuple(len(hand) for hand in play.hands)
    if report.cards_left not in (None, left):
        raise Refusal(gettext_noop("cards_left doesn't agree with the cards played."))
    return replace(report, cards_left=left)


def _check_cards_left(state: MatchState, report: RoundReport) -> None:
    if report.cards_left is None:
        raise Refusal(gettext_noop("These rules pay for cards left in hand, so cards_left is needed."))
    check_one_each(state, report.cards_left, "cards_left")
    hands = deal(DECK, state.order, state.seats).hands  # a swap never gives the dealer more cards
    claimants = list(report.claims.values())
    for seat, left in enumerate(report.cards_left):
        if seat == report.out or not hands[seat]:
            if left:
                raise Refusal(gettext_noop("%(seat)s has no cards left, not %(left)s."), seat=seat, left=left)
        elif not 1 <= left <= (most := len(hands[seat]) - claimants.count(seat)):
            raise Refusal(
                gettext_noop("%(seat)s must have from 1 to %(most)s cards left, not %(left)s."),
                seat=seat,
                most=most,
                left=left,
            )
