// The form for one round, and for the last deal: a row a player, and one tap for each fact.

import { cardFace, chip, colour, el, face, say } from "../dom.js";

export function newRound(table, number, entered = {}) {
  return {
    kind: table.stage === "deal_off" ? "deal_off" : "round",
    number,
    bets: (entered.bets ?? table.seats.map(() => ({}))).map((bet) => ({ ...bet })), // a latecomer's too
    claims: { ...entered.claims },
    out: entered.out ?? null,
    left: table.seats.map((_seat, index) => entered.cards_left?.[index] ?? ""),
  };
}

/** The table for the draft, with whoever is known to have come or gone by then. */
export function tableFor(table, draft) {
  const counting = draft?.kind === "final_counts";
  const due = (kind) => table.waiting?.filter((each) => each.kind === kind && (counting || each.after < draft?.number)) ?? [];
  const joined = due("join").map(({ name }) => ({ name, chips: table.startingChips, ante: 0, bet: 0, fixedBet: {} }));
  const gone = due("leave").map(({ seat }) => seat);
  const seats = [...table.seats, ...joined].map((seat, index) => (gone.includes(index) ? { ...seat, chips: 0, bet: 0, left: true } : seat));
  return { ...table, seats, handedOut: table.handedOut + joined.length * table.startingChips };
}

/** What this round's bets add to a horse. */
export const stakedOn = (table, draft, card) => sum(table.seats.map((seat, index) => betOn(table, draft, seat, index, card)));

/** What is still to be said before the round can be saved. `stale`: earlier rounds are unsent, so stacks are old. */
export function roundLacks(table, draft, stale) {
  if (draft.kind === "deal_off") {
    const open = table.horses.find((horse) => horse.pot && !(horse.card in draft.claims));
    return open && say(gettext("Who got %(horse)s?"), { horse: face(open.card) });
  }
  for (const [index, seat] of table.seats.entries()) {
    const values = { name: seat.name, chips: seat.bet };
    if (stale || !seat.bet) continue;
    if (table.betting === "one_horse" && !backed(draft, index)) return say(gettext("Tap the bet of %(name)s"), values);
    if (table.betting === "spread" && sum(Object.values(draft.bets[index] ?? {})) !== seat.bet) {
      return say(gettext("%(name)s bets %(chips)s in all"), values);
    }
  }
  if (draft.out === null) return gettext("Tap who went out");
  const uncounted = table.seats.find((seat, index) => seat.chips && index !== draft.out && !draft.left[index]);
  return table.perCard && !stale && uncounted && say(gettext("Cards left for %(name)s?"), uncounted);
}

export function roundReport(table, draft) {
  const name = (index) => table.seats[index].name;
  const claims = Object.entries(draft.claims).map(([horse, seat]) =>
    say(gettext("%(name)s took %(horse)s."), { name: name(seat), horse: face(horse) }),
  );
  if (draft.kind === "deal_off") {
    return { path: "deal-off/", title: gettext("Last deal"), words: claims.join(" "), body: { claims: draft.claims } };
  }
  const body = { claims: draft.claims, out: draft.out };
  if (table.betting === "spread") body.bets = table.seats.map((seat, index) => (seat.bet && draft.bets[index]) || {});
  else body.backs = table.seats.map((_seat, index) => backed(draft, index) ?? null);
  if (table.perCard) {
    body.cards_left = table.seats.map((seat, index) => (seat.chips && index !== draft.out ? +draft.left[index] || 0 : 0));
  }
  const words = [...claims, say(gettext("%(name)s went out."), { name: name(draft.out) })].join(" ");
  return { path: `rounds/${draft.number}/`, title: say(gettext("Round %(number)s"), draft), words, body };
}

export function horsesView(table, draft, stale) {
  const horse = ({ card, pot }) => {
    const more = draft?.kind === "round" && !stale && stakedOn(table, draft, card);
    return el("div", {}, cardFace(card), el("span.pot", {}, chip(pot), el("b", {}, more ? `+${more}` : "")));
  };
  const label = stale ? gettext("Pots as they were before the unsent rounds") : gettext("The horses");
  return el(`div.felt.horses.${stale ? "stale" : ""}`, { role: "group", "aria-label": label },
    table.horses.map(horse), stale && el("small", {}, label));
}

/** `edit(change, redraw)` applies a change to the draft. */
export function roundView(table, draft, stale, edit) {
  const isRound = draft.kind === "round";
  const asksBets = isRound && ["one_horse", "spread"].includes(table.betting);
  const asksLeft = isRound && table.perCard;
  const number = (id, label, value, change, disabled) =>
    el("input", {
      id, type: "number", min: 0, inputMode: "numeric", value, disabled, "aria-label": label,
      oninput: (event) => edit(() => change(event.target.value), false),
    });
  const toggle = (kind, id, label, card, pressed, change) =>
    el(`button.${kind}.${colour(card)}`, { id, type: "button", "aria-label": label, "aria-pressed": pressed, onclick: () => edit(change) },
      el("span", {}, face(card)));

  function bet(seat, index, { card }) {
    const label = say(gettext("%(name)s bet on %(horse)s"), { name: seat.name, horse: face(card) });
    const id = `bet-${index}-${card}`;
    if (table.betting === "one_horse") {
      return toggle("bet", id, label, card, backed(draft, index) === card, () => (draft.bets[index] = { [card]: 1 }));
    }
    const change = (value) => (draft.bets[index] = { ...draft.bets[index], [card]: +value });
    return Object.assign(number(id, label, draft.bets[index]?.[card] || "", change, false), { placeholder: face(card) });
  }

  function claim(seat, index, { card }) {
    const label = say(gettext("%(name)s took %(horse)s"), { name: seat.name, horse: face(card) });
    const taken = draft.claims[card] === index;
    const change = () => (taken ? delete draft.claims[card] : (draft.claims[card] = index));
    return toggle("claim", `claim-${index}-${card}`, label, card, taken, change);
  }

  function row(seat, index) {
    const player = [nameOf(seat), el("small", {}, stale ? "" : facts(table, seat, index, isRound))];
    if (!seat.chips) {
      const why = seat.left ? gettext("has left") : gettext("out of chips");
      return el("div.line.idle", {}, el("span.player", {}, player[0]), el("small", {}, why));
    }
    const out = {
      id: `out-${index}`, type: "button", "aria-pressed": draft.out === index,
      onclick: () => edit(() => (draft.out = index)),
    };
    const cardsLeft = say(gettext("Cards left in the hand of %(name)s"), seat);
    return el("div.line", {},
      isRound ? el("button.player", out, player, el("span.unseen", {}, gettext("went out"))) : el("span.player", {}, player),
      asksBets && el("div.four", {}, seat.bet || stale ? table.horses.map((horse) => bet(seat, index, horse)) : el("small", {}, gettext("ante only"))),
      el("div.four", {}, table.horses.map((horse) => claim(seat, index, horse))),
      asksLeft && number(`left-${index}`, cardsLeft, draft.out === index ? 0 : draft.left[index] ?? "", (value) => (draft.left[index] = +value), draft.out === index),
    );
  }

  const head = el("div.line.head", { "aria-hidden": true },
    el("span.player", {}, isRound ? gettext("Went out") : ""),
    asksBets && el("span.four", {}, gettext("Bet on")),
    el("span.four", {}, gettext("Took")),
    asksLeft && el("span.left", {}, gettext("Cards")),
  );
  const roomy = asksBets && !asksLeft && table.seats.length <= 6;
  return el(`div.lines.${roomy ? "roomy" : ""}`, {}, head, table.seats.map(row));
}

/** A long name is cut short, but never the tag that tells it from a namesake's. */
export function nameOf({ name }) {
  const [, plain, tag] = name.match(/^(.*?)( \([^()]*\))?$/s);
  return el("b", { title: name }, el("span", {}, plain), tag && el("span.tag", {}, tag));
}

function facts(table, seat, index, isRound) {
  const change = table.last?.changes[index];
  return [
    el("span.held", {}, el("span.unseen", {}, gettext("chips:")), String(seat.chips)),
    change && el("span.change", {}, change > 0 ? `+${change}` : `−${-change}`),
    isRound && el("span.owes", {}, say(gettext("owes %(chips)s"), { chips: seat.ante + seat.bet })),
    seat.dealer && el("span.deals", { title: gettext("deals") }, gettext("deals")),
  ];
}

function betOn(table, draft, seat, index, card) {
  if (table.betting === "one_horse") return backed(draft, index) === card ? seat.bet : 0;
  return (table.betting === "spread" ? seat.bet && draft.bets[index]?.[card] : seat.fixedBet[card]) || 0;
}

const backed = (draft, index) => Object.keys(draft.bets[index] ?? {})[0];
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
