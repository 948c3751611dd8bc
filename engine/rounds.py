"""The chips of one round: stakes in, claims and the centre out. Needs no cards, but checks any that it is given."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import replace

from engine.cards import DECK, Card
from engine.chips import CENTRE, Move, horse_account, seat_account
from engine.deals import deal
from engine.errors import Refusal, gettext_noop, ngettext_noop
from engine.events import RoundReport
from engine.play import replay_cards
from engine.stakes import Bet, check_bet, check_horse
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
    moves: list[Move] = []
    return after_round(state, report.bets or (), report.claims, report.out, report.cards_left or (), moves), moves


def after_round(
    state: MatchState,
    bets: Sequence[Bet],
    claims: Mapping[Card, int],
    out: int,
    cards_left: Sequence[int],
    moves: list[Move] | None = None,
) -> MatchState:
    """Where the match stands after a possible round. Simulation keeps no ledger, so gives no `moves` to fill."""
    rules, number = state.rules, state.rounds_played + 1
    chips, pots, last_round = list(state.chips), dict(state.pots), list(state.last_round)
    full_ante, centre = rules.ante_in(number), 0
    for seat, bet in enumerate(bets):
        if not (held := chips[seat]):
            continue
        ante = full_ante if held > full_ante else held
        centre += ante
        held -= ante
        for horse, staked in bet.items():
            pots[horse] += staked
            held -= staked
        chips[seat], last_round[seat] = held, number
        if moves is not None:
            moves.append(Move(seat_account(seat), CENTRE, ante, "ante"))
            moves += (Move(seat_account(seat), horse_account(each), bet[each], "bet") for each in pots if each in bet)
    pay_claims(chips, pots, claims, "claim", moves)
    chips[out] += centre
    if moves is not None:
        moves.append(Move(CENTRE, seat_account(out), centre, "out"))
    for seat, left in enumerate(cards_left if rules.per_card else ()):
        paid = min(chips[seat], left * rules.per_card)
        chips[seat] -= paid
        chips[out] += paid
        if moves is not None:
            moves.append(Move(seat_account(seat), seat_account(out), paid, "cards_left"))
    deal_from = state.order[-1] + 1
    return MatchState(
        rules,
        tuple(chips),
        pots,
        deal_from,
        tuple(last_round),
        number,
        state.leavers,
        state.returned,
        opening=state.opening,
        miscount=state.miscount,
    )


def pay_claims(
    chips: list[int], pots: dict[Card, int], claims: Mapping[Card, int], reason: str, moves: list[Move] | None
) -> None:
    """Empty each claimed pot into its claimant's stack, in place."""
    for horse, pot in pots.items():
        if horse in claims:
            chips[claims[horse]] += pot
            pots[horse] = 0
            if moves is not None:
                moves.append(Move(horse_account(horse), seat_account(claims[horse]), pot, reason))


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
            ngettext_noop(
                "%(field)s needs one entry for the %(seats)s seat, not %(given)s.",
                "%(field)s needs one entry for each of the %(seats)s seats, not %(given)s.",
                state.seats,
            ),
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
    left = tuple(play.left)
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
        most = len(hands[seat]) - claimants.count(seat)
        if seat == report.out or not hands[seat]:
            if left:
                raise Refusal(gettext_noop("%(seat)s has no cards left, not %(left)s."), seat=seat, left=left)
        elif not 1 <= left <= most:
            raise Refusal(
                ngettext_noop(
                    "%(seat)s must have %(most)s card left, not %(left)s.",
                    "%(seat)s must have from 1 to %(most)s cards left, not %(left)s.",
                    most,
                ),
                seat=seat,
                most=most,
                left=left,
            )
