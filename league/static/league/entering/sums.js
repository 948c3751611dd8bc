// The sum that runs beside a table of Enter results.

import { tally } from "../../tables/tally.js";

export const nameIn = (line) => line.querySelector(".name")?.value.trim() ?? line.querySelector(".seated").textContent;
export const countIn = (line) => line.querySelector(".count");
export const linesOf = (table) => [...table.querySelectorAll(".line:not(.pot)")];
const isAbsent = (line) => line.querySelector(".absent input")?.checked;

/** `each` is what everyone started with, and `changed` says that it holds for tables that were seated with another. */
export function showSum(table, { each, changed, mostLeft }) {
  for (const line of linesOf(table)) countIn(line).disabled = Boolean(isAbsent(line));
  const players = linesOf(table).filter((line) => !isAbsent(line) && (nameIn(line) || countIn(line).value.trim()));
  const pots = [...table.querySelectorAll(".pot")];
  const typed = [...players, ...pots].map((line) => countIn(line).value.trim());
  const start = (line) => (line.dataset.start && !changed ? Number(line.dataset.start) : each);
  const total = players.reduce((sum, line) => sum + start(line), Number(table.dataset.onHorses));
  const counted = typed.reduce((sum, text) => sum + Number(text), 0);
  const complete = players.length >= (pots.length ? 2 : 3) && players.every((line) => countIn(line).value.trim());
  const answer = table.querySelector("[name$=-answer]").value;
  const { look, text } = typed.every((count) => /^\d*$/.test(count))
    ? tally({ counted, total, complete, pots: pots.length > 0, answer, mostLeft })
    : { look: "wrong", text: gettext("Type whole numbers only.") };
  Object.assign(table.querySelector("output"), { className: look, textContent: typed.some(Boolean) ? text : "" });
}
