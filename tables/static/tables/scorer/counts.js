// The form for final counts, with a running total against the chips handed out.

import { el, redraw, say } from "../dom.js";
import { nameOf } from "./round.js";

export function newCounts(table, number, entered = {}) {
  return {
    kind: "final_counts",
    number,
    chips: table.seats.map((_seat, index) => entered.chips?.[index] ?? ""),
    places: table.seats.map((_seat, index) => entered.places?.[index] ?? ""),
    asksPlaces: !table.rounds || Boolean(entered.places),
    onHorses: entered.left_on_horses ?? "",
    pots: table.potsCarry ? table.horses.map(({ card }) => entered.pots?.[card] ?? "") : null,
  };
}

export function countsLack(table, draft) {
  const blank = table.seats.find((_seat, index) => isBlank(draft.chips[index]));
  if (blank) return say(gettext("Chips of %(name)s?"), blank);
  if (draft.places.some(Boolean) && !draft.places.every(Boolean)) return gettext("Give every place, or none");
  return shortfall(table, draft) !== 0 && say(gettext("These must add up to %(handedOut)s"), table);
}

export function countsReport(table, draft) {
  const places = draft.places.some(Boolean) ? draft.places.map(Number) : null;
  const horses = draft.pots
    ? { pots: Object.fromEntries(table.horses.map(({ card }, index) => [card, Number(draft.pots[index])])) }
    : { left_on_horses: Number(draft.onHorses) };
  return {
    path: "final-counts/",
    title: gettext("Final counts"),
    words: `${table.seats.map((seat, index) => `${seat.name} ${draft.chips[index]}`).join(", ")}.`,
    body: { chips: table.seats.map((_seat, index) => Number(draft.chips[index])), ...horses, places },
  };
}

export function countsView(table, draft, _stale, edit) {
  const total = el("div.total", { role: "status" });

  function showTotal() {
    const short = shortfall(table, draft);
    const values = { counted: table.handedOut - short, total: table.handedOut, gap: Math.abs(short) };
    const text = short > 0 ? gettext("%(counted)s of %(total)s: %(gap)s to go")
      : short < 0 ? gettext("%(counted)s of %(total)s: %(gap)s too many. Count again.")
      : gettext("All %(total)s chips are there ✓");
    const rest = () => edit(() => (draft.onHorses = Number(draft.onHorses) + short));
    total.className = `total row spread notice ${short < 0 ? "error" : short ? "" : "success"}`;
    redraw(total, el("b", {}, say(text, values)),
      short > 0 && !draft.pots && !draft.chips.some(isBlank) && el("button.button.small", { type: "button", onclick: rest }, gettext("The rest is on the horses")));
  }

  const number = (id, value, change, more = {}) =>
    el("input", {
      id, type: "number", min: 0, inputMode: "numeric", value, ...more,
      oninput: (event) => (edit(() => change(event.target.value), false), showTotal()),
    });
  const row = (seat, index) =>
    el("div.line", {},
      el("label.player", { htmlFor: `chips-${index}` }, nameOf(seat), seat.left && el("small", {}, gettext("left, and handed back"))),
      number(`chips-${index}`, draft.chips[index] ?? "", (value) => (draft.chips[index] = value)),
      draft.asksPlaces && number(`place-${index}`, draft.places[index] ?? "", (value) => (draft.places[index] = value), {
        min: 1, placeholder: gettext("Place"), "aria-label": say(gettext("Place of %(name)s"), seat),
      }),
    );
  const potRow = (horse, index) =>
    el("div.line", {},
      el("label.player", { htmlFor: `pot-${index}` }, say(gettext("Left on %(face)s"), horse)),
      number(`pot-${index}`, draft.pots[index], (value) => (draft.pots[index] = value), { placeholder: "0" }),
    );

  showTotal();
  return el("div.lines.counts", {},
    table.seats.map(row),
    draft.pots ? table.horses.map(potRow) : el("div.line", {},
      el("label.player", { htmlFor: "on-horses" }, gettext("Left on the horses")),
      number("on-horses", draft.onHorses, (value) => (draft.onHorses = value), { placeholder: "0" }),
    ),
    draft.asksPlaces && el("small", {}, gettext("Places are only needed to part those on equal chips: who lasted longer is higher.")),
    total,
  );
}

const isBlank = (value) => value === "" || value == null;
const shortfall = (table, draft) => [...draft.chips, ...(draft.pots ?? [draft.onHorses])].reduce((left, each) => left - each, table.handedOut);
