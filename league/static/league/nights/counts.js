// Final counts by keyboard. A count that can have no more digits moves on by itself, and each table is summed as it is typed.

import { $, say } from "../../tables/dom.js";
import { kept } from "../../tables/storage.js";

const sheets = [...document.querySelectorAll(".count-sheet")];
const cellsOf = (sheet) => [...sheet.querySelectorAll(":is(.chips, .horse) input")];
const cells = sheets.flatMap(cellsOf);
let movedOn = false; // by itself, so an Enter, Tab or Space typed from habit has nothing left to do

function go(target) {
  (target ?? $("save"))?.focus();
  target?.select();
}

const firstOf = (sheet) => sheet && cellsOf(sheet)[0];
const nextSheet = (sheet, step = 1) => sheets[sheets.indexOf(sheet) + step];

/** Shows the sum so far, and returns whether the table is complete and right. */
function add(sheet) {
  const own = cellsOf(sheet);
  const total = Number(sheet.dataset.total);
  const counted = own.reduce((sum, cell) => sum + Number(cell.value), 0);
  const complete = [...sheet.querySelectorAll(".chips input")].every((cell) => cell.value.trim());
  const readable = own.every((cell) => /^\d*$/.test(cell.value.trim()));
  const right = readable && complete && counted === total;
  const text = !readable ? gettext("Type whole numbers only.")
    : right ? gettext("All %(total)s chips are there ✓")
    : counted > total ? gettext("%(counted)s of %(total)s: %(gap)s too many. Count again.")
    : gettext("%(counted)s of %(total)s: %(gap)s to go");
  sheet.querySelector("output").textContent = say(text, { counted, total, gap: Math.abs(total - counted) });
  sheet.classList.toggle("right", right);
  sheet.classList.toggle("wrong", !readable || counted > total || (complete && !right && !sheet.contains(document.activeElement)));
  return right;
}

const after = (cell, sheet) => (add(sheet) ? firstOf(nextSheet(sheet)) : cells[cells.indexOf(cell) + 1]);

for (const sheet of sheets) {
  const store = kept(`${sheet.dataset.store}:counts`);
  const inputs = [...sheet.querySelectorAll("input")];
  if (!inputs.some((input) => input.value)) for (const input of inputs) input.value = store.get()?.[input.name] ?? "";
  add(sheet);
  sheet.addEventListener("focusout", () => setTimeout(() => add(sheet)));
  sheet.addEventListener("input", ({ target, data }) => {
    store.set(Object.fromEntries(inputs.map((input) => [input.name, input.value])));
    const full = target.value.length >= sheet.dataset.total.length;
    add(sheet);
    movedOn = full && /^\d$/.test(data ?? "") && cells.includes(target);
    if (movedOn) go(after(target, sheet));
  });
}

$("counts").addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  const sheet = target.closest(".count-sheet");
  const advances = ["Enter", " ", "Tab"].includes(key) && !shiftKey;
  const fromHabit = movedOn && advances && (sheet || key !== "Enter");
  movedOn = false;
  if (fromHabit) return event.preventDefault();
  if (!cells.includes(target)) return;
  if (advances) go(key === "Tab" ? cells[cells.indexOf(target) + 1] : after(target, sheet));
  else if (key === "ArrowDown") go(firstOf(nextSheet(sheet)));
  else if (key === "ArrowUp") go(firstOf(nextSheet(sheet, -1) ?? sheet));
  else if (key === "Backspace" && !target.value) go(cells[cells.indexOf(target) - 1] ?? target);
  else return;
  event.preventDefault();
});

const wanted = sheets.find((sheet) => sheet.dataset.match === new URLSearchParams(location.search).get("from"));
if (sheets.length) go(document.querySelector("[aria-invalid=true]") ?? firstOf(sheets.find((sheet) => sheet.querySelector(".errorlist")) ?? wanted ?? sheets[0]));
