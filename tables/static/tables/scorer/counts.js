// Final chips on a table's own phone, which may have no Wi-Fi. The organiser types them on Enter results.

import { button, el, redraw, say } from "../dom.js";
import { sumsOf, tally } from "../tally.js";
import { nameOf } from "./round.js";

export function newCounts(table, number, entered = {}) {
  return {
    kind: "final_counts",
    number,
    chips: table.seats.map((_seat, index) => entered.chips?.[index] ?? ""),
    places: table.seats.map((_seat, index) => entered.places?.[index] ?? ""),
    asksPlaces: !table.rounds || Boolean(entered.places),
    answer: "",
    pots: table.potsCarry ? table.horses.map(({ card }) => entered.pots?.[card] ?? "") : null,
  };
}

export function countsLack(table, draft) {
  const blank = table.seats.find((_seat, index) => isBlank(draft.chips[index]));
  if (blank) return say(gettext("Chips of %(name)s?"), blank);
  if (draft.places.some(Boolean) && !draft.places.every(Boolean)) return gettext("Give every place, or none");
  return tally(sumsIn(table, draft)).look === "odd" && gettext("Count again");
}

export function countsReport(table, draft) {
  const places = draft.places.some(Boolean) ? draft.places.map(Number) : null;
  const sums = sumsIn(table, draft);
  const miscount = draft.answer === `keep ${sumsOf(sums)}`;
  const horses = draft.pots
    ? { pots: Object.fromEntries(table.horses.map(({ card }, index) => [card, Number(draft.pots[index])])) }
    : { left_on_horses: miscount ? 0 : Math.max(sums.total - sums.counted, 0) };
  return {
    path: "final-counts/",
    title: gettext("Final chips"),
    words: `${table.seats.map((seat, index) => `${seat.name} ${draft.chips[index]}`).join(", ")}.`,
    body: { chips: table.seats.map((_seat, index) => Number(draft.chips[index])), ...horses, places, miscount },
  };
}

export function countsView(table, draft, _stale, edit) {
  const total = el("div.total", { role: "status" });

  function showTotal() {
    const sums = sumsIn(table, draft);
    const { look, text } = tally(sums);
    const answer = (how, label) => button("button small", label, () => edit(() => (draft.answer = `${how} ${sumsOf(sums)}`)));
    total.className = `total row spread notice ${{ odd: "warning", right: "success" }[look] ?? ""}`;
    redraw(total, el("b", {}, text), look === "odd" && [
      answer("keep", gettext("Keep it as written")),
      sums.counted < sums.total && !draft.pots && answer("horses", gettext("The rest is on the horses")),
    ]);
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
    draft.pots && table.horses.map(potRow),
    draft.asksPlaces && el("small", {}, gettext("Places are only needed to part those on equal chips: who lasted longer is higher.")),
    total,
  );
}

const isBlank = (value) => value === "" || value == null;

function sumsIn(table, draft) {
  const counted = [...draft.chips, ...(draft.pots ?? [])].reduce((sum, each) => sum + Number(each), 0);
  const complete = table.seats.every((_seat, index) => !isBlank(draft.chips[index]));
  return { counted, total: table.handedOut, complete, pots: Boolean(draft.pots), answer: draft.answer, mostLeft: table.mostLeft };
}
