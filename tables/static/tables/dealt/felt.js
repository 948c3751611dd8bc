// Draws the table as it lay when `shown` of the round's cards had been played.
import { $, button, el, fill, last, say } from "../dom.js";
import { chips, face, labelled, spoken } from "./pieces.js";

// The view is ahead of the screen, so take back the cards that have yet to be shown.
export function rewind(view, shown, settled) {
  const { round } = view;
  const left = round ? [...round.cards_left] : view.seats.map(() => 0);
  const onTable = round && !(settled && round.result) ? round : { ...view, centre: 0 };
  const now = { chips: [...onTable.chips], pots: { ...onTable.pots }, centre: onTable.centre, left };
  now.hand = [...(round?.hand ?? [])];
  for (const play of round?.plays.slice(shown) ?? []) {
    now.left[play.seat] += 1;
    now.chips[play.seat] -= play.won;
    if (play.won) now.pots[play.card] = play.won;
    if (play.seat === view.seat) now.hand.push(play.card);
  }
  const ranks = view.rules.ace === "low" ? "A23456789TJQK" : "23456789TJQKA";
  now.hand.sort((one, other) => ranks.indexOf(one[0]) - ranks.indexOf(other[0]));
  now.runs = [];
  round?.plays.slice(0, shown).forEach((play, index) => {
    if (!index || round.plays[index - 1].stop) now.runs.push([]);
    last(now.runs).push(play);
  });
  return now;
}

// `offer` is the decision to put to this seat, if any, and `move` posts the answer.
export function drawFelt(view, now, settled, offer, move) {
  drawSeats(view, now, settled);
  drawHorses(view, now, offer === "bet" && view.rules.betting === "one_horse" ? move : null);
  drawRun(view, last(now.runs) ?? []);
  drawHand(view, now.hand, offer === "lead" ? move : null);
  const told = now.runs.filter((run) => last(run).stop).map((run) => tell(view, run));
  const history = [view.round?.stakes.join("\n"), ...told].filter(Boolean);
  fill($("history"), history, () => history.map((text) => el("li", {}, text)));
  fill($("spoken"), last(told) ?? "", () => [last(told)]);
}

const captioned = (piece, caption) => el("span.captioned", {}, piece, el("small", { "aria-hidden": true }, caption));

function drawSeats(view, now, settled) {
  const playing = settled ? view.waiting_for : [last(last(now.runs) ?? [])?.seat];
  const places = settled ? view.counted_places ?? view.places : null;
  const seats = view.seats.map((seat, number) => {
    const dealtIn = view.round?.order.includes(number) ?? true;
    const count = now.left[number];
    const cards = say(ngettext("%(count)s card", "%(count)s cards", count), { count });
    const note = !dealtIn ? gettext("out") : !seat.arrived ? gettext("not here yet") : seat.away ? gettext("away") : "";
    const place = places?.[number] && el(`span.place.${places[number] === 1 ? "first" : ""}`, {}, places[number]);
    const item = el("li", {},
      el("b.name", {}, number === view.seat ? gettext("You") : seat.name),
      el("span.holding", {},
        place && labelled(place, say(gettext("Place %(place)s"), { place: places[number] })),
        captioned(chips(now.chips[number]), npgettext("under a number", "chip", "chips", now.chips[number])),
        !places && count > 0 && captioned(labelled(el("span.back", {}, count), cards), npgettext("under a number", "card", "cards", count)),
      ),
      !places && view.round?.dealer === number && labelled(el("span.dealer", {}, gettext("D")), gettext("Dealer")),
      !places && note && el("small", {}, note),
    );
    item.classList.toggle("acting", playing.includes(number) && view.decision !== "next");
    return item;
  });
  const first = view.seat === null ? 0 : view.seat + 1; // clockwise from your left, ending with you
  $("seats").replaceChildren(...seats.slice(first), ...seats.slice(0, first));
}

function drawHorses(view, now, move) {
  fill($("horses"), [now.pots, now.centre, Boolean(move), view.turn], () => [
    ...view.rules.horses.map((horse) => {
      const card = face(horse, "large");
      const choice = move && button("choice", card, () => move({ bet: { [horse]: view.round.to_bet } }));
      choice?.setAttribute("aria-label", say(gettext("Bet on the %(card)s"), { card: spoken(horse) }));
      choice?.setAttribute("data-choice", horse);
      return el("div", {}, choice ?? card, chips(now.pots[horse]));
    }),
    el("div.centre", {}, el("small", {}, gettext("Centre")), chips(now.centre)),
  ]);
}

function drawRun(view, run) {
  const latest = last(run);
  fill($("run"), run, () => run.map((play) => face(play.card, "large")));
  if (!latest) return $("why").replaceChildren(el("small", {}, gettext("Cards are played here.")));
  const who = latest.won ? gettext("%(name)s takes %(chips)s from the horse!") : "%(name)s";
  const name = say(who, { name: view.seats[latest.seat].name, chips: latest.won });
  $("why").replaceChildren(el("b", {}, name), el("span", {}, latest.why ?? ""));
}

// A lead is always the lowest card of its suit, so the whole suit is the button: a fair target in a tight fan.
function drawHand(view, hand, move) {
  fill($("hand"), [hand, Boolean(move), move && view.turn], () => {
    let place = -(hand.length - 1) / 2;
    return [..."CDSH"].map((suit) => {
      const cards = hand.filter((card) => card[1] === suit);
      if (!cards.length) return null;
      const lead = move && view.round.legal_leads.includes(cards[0]) && cards[0];
      const group = lead ? button("suit", null, () => move({ lead })) : el("span.suit", {});
      group.style.setProperty("--cards", cards.length);
      for (const card of cards) {
        const slot = el("span", {}, face(card, card === lead ? "legal" : ""));
        slot.style.setProperty("--tilt", place++ / Math.max(hand.length / 2, 4));
        group.append(slot);
      }
      if (lead) {
        const label = gettext("Lead the %(card)s. You hold: %(cards)s");
        group.setAttribute("aria-label", say(label, { card: spoken(lead), cards: cards.map(spoken).join(", ") }));
        group.dataset.choice = lead;
      }
      return group;
    });
  });
}

function tell(view, run) {
  const parts = run.map((play, index) => {
    const card = play.won ? say(gettext("%(card)s, taking %(chips)s"), { card: spoken(play.card), chips: play.won }) : spoken(play.card);
    return play.seat === run[index - 1]?.seat ? card : say(gettext("%(name)s: %(card)s"), { name: view.seats[play.seat].name, card });
  });
  return say(gettext("%(plays)s. %(why)s"), { plays: parts.join("; "), why: last(run).why });
}
