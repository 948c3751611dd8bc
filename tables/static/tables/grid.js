// The typed score sheet. Most cells take one key and move on. The server checks the rows that have been changed, and
// those are kept on the device until they are saved.

import { $, el, last, redraw, say } from "./dom.js";
import { ask } from "./http.js";
import { kept } from "./storage.js";

const TYPING_PAUSE = 150; // milliseconds

const sheet = JSON.parse($("grid-data").textContent);
const store = kept(`${sheet.store}:grid`);
const cells = [...document.querySelectorAll("[data-cell]")];
const people = [...document.querySelectorAll("[data-kind]")];
const bodies = [...document.querySelectorAll("[data-row]")];
const rowOf = (cell) => cell.closest("[data-row]").dataset.row;
const cellsIn = (number) => cells.filter((cell) => rowOf(cell) === number);
const isBlank = (text) => ["", "–"].includes(text);

const typed = { rows: {}, moves: {}, ends: null, reason: "", ...store.get() };
let checked = sheet;
let pause;
let asked = 0;
let justArrived = null; // the cell that typing moved on to by itself
let insisting = false; // they tried to save, so say what is missing even in the row being typed

function remember() {
  store.set(typed);
  asked += 1;
  clearTimeout(pause);
  pause = setTimeout(check, TYPING_PAUSE);
}

function send(save) {
  const moves = people.filter(({ id }) => id in typed.moves).map(({ id, dataset: { kind, seat } }) =>
    ({ kind, seat: Number(seat), after: typed.moves[id] === "" ? null : Number(typed.moves[id]) }));
  const ends = typed.ends ?? ($("ends").checked || null);
  return ask("POST", location.pathname, { first: sheet.first, rows: typed.rows, moves, ends, reason: typed.reason, save });
}

async function check() {
  const mine = asked;
  const answer = await send(false);
  if (mine === asked) show(answer);
}

function show({ status, data }) {
  if (status === 200) checked = data;
  const unreached = gettext("The server can't be reached, or you are logged out. What you typed is kept on this device.");
  $("said").textContent = status === 200 ? (insisting && data.slip) || "" : (data?.detail ?? unreached);
  draw();
}

function draw() {
  for (const body of bodies) {
    const number = body.dataset.row;
    const row = checked.rows[number];
    if (!row) continue;
    const missing = !insisting && Number(number) === checked.last && number in typed.rows ? {} : row.missing;
    for (const cell of cellsIn(number)) {
      const name = cell.dataset.cell;
      const text = (typed.rows[number]?.cells ?? row.stored)[name] ?? "";
      if (cell.value !== text) cell.value = text;
      cell.className = [name in row.wrong && "wrong", name in missing && "missing", /[♥♦]/.test(text) && "red"].filter(Boolean).join(" ");
      cell.setAttribute("aria-invalid", name in row.wrong || name in missing);
      cell.setAttribute("aria-describedby", `remarks-${number}`);
    }
    body.classList.toggle("changed", number in typed.rows);
    body.querySelectorAll("td.stack-of").forEach((stack, seat) => (stack.textContent = row.stacks?.[seat] ?? ""));
    const remarks = [
      ...Object.values(row.wrong).map((text) => el("span.wrong", {}, text)),
      ...[...Object.values(missing).slice(0, 2), ...row.notes].map((text) => el("span", {}, text)),
      row.overtaken && [
        el("button.button.small", { type: "button", onclick: () => settle(number, true) }, gettext("Keep mine")), " ",
        el("button.button.small", { type: "button", onclick: () => settle(number, false) }, gettext("Keep theirs")),
      ],
    ].filter(Boolean);
    redraw($(`remarks-${number}`), remarks);
    body.querySelector(".remarks").hidden = !remarks.length;
  }
  const endsEarly = checked.last > 0 && checked.last !== sheet.limit;
  $("ending").hidden = !endsEarly;
  $("why").hidden = !checked.corrects;
  $("forget").hidden = !store.get();
  $("save").textContent = endsEarly && $("ends").checked
    ? say(gettext("Save, and end after round %(last)s"), checked) : gettext("Save");
}

function settle(number, mine) {
  if (mine) typed.rows[number].was = checked.rows[number].stored;
  else delete typed.rows[number];
  remember();
}

function write(cell, text) {
  const number = rowOf(cell);
  cell.value = text;
  typed.rows[number] ??= { was: checked.rows[number].stored, cells: { ...checked.rows[number].stored } };
  typed.rows[number].cells[cell.dataset.cell] = text;
  insisting = false;
  remember();
}

function go(cell) {
  cell?.focus();
  cell?.select();
}

const beside = (cell, step) => cells[cells.indexOf(cell) + step];

function below(cell, step) {
  const body = bodies[bodies.indexOf(cell.closest("[data-row]")) + step];
  return body?.querySelector(`[data-cell="${cell.dataset.cell}"]`);
}

/** Enter ends a row, never the match: that takes the Save button, which says after which round. */
function endRow(cell) {
  const row = cellsIn(rowOf(cell));
  const next = cells[cells.indexOf(last(row)) + 1];
  const fromHabit = cell === justArrived && cell === row[0];
  justArrived = null;
  if (fromHabit) return;
  if (!next) $("save").click();
  else if (row.every((each) => isBlank(each.value))) $("save").focus();
  else go(next);
}

for (const cell of cells) {
  const single = cell.dataset.takes !== "text";
  cell.addEventListener("focus", () => cell.select());
  cell.addEventListener("input", ({ data }) => {
    if (data === " ") {
      // Passing over a cell leaves what it holds.
      const held = (typed.rows[rowOf(cell)]?.cells ?? checked.rows[rowOf(cell)].stored)[cell.dataset.cell] ?? "";
      cell.value = held;
      return go((justArrived = beside(cell, 1)));
    }
    if (!single || !data) return write(cell, cell.value);
    const key = data.slice(-1).toUpperCase();
    write(cell, "-0".includes(key) ? "" : (cell.dataset.takes === "horse" && sheet.keys[key]) || key);
    go((justArrived = beside(cell, 1)));
  });
  cell.addEventListener("keydown", (event) => {
    if (event.key === "Enter") return event.preventDefault(), endRow(cell);
    const atEdge = single || cell.selectionEnd - cell.selectionStart === cell.value.length;
    const target = {
      ArrowDown: below(cell, 1),
      ArrowUp: below(cell, -1),
      ArrowRight: atEdge && beside(cell, 1),
      ArrowLeft: atEdge && beside(cell, -1),
      Backspace: isBlank(cell.value) && beside(cell, -1),
    }[event.key];
    if (!target) return;
    event.preventDefault();
    if (event.key === "Backspace") write(target, "");
    go(target);
  });
}

for (const input of people) {
  input.value = typed.moves[input.id] ?? input.value;
  input.addEventListener("input", () => ((typed.moves[input.id] = input.value), remember()));
}
$("ends").checked = typed.ends ?? $("ends").checked;
$("ends").addEventListener("change", () => ((typed.ends = $("ends").checked), remember()));
$("reason").value = typed.reason;
$("reason").addEventListener("input", () => ((typed.reason = $("reason").value), store.set(typed)));
$("forget").addEventListener("click", () => {
  if (!confirm(gettext("Throw away what you have typed here and not saved?"))) return;
  store.set(null);
  location.reload();
});

$("grid").addEventListener("submit", async (event) => {
  event.preventDefault();
  if ($("save").disabled) return;
  clearTimeout(pause);
  asked += 1;
  $("save").disabled = insisting = true;
  const answer = await send(true);
  if (answer.data?.go) {
    store.set(null);
    return location.assign(answer.data.go);
  }
  if (answer.status === 400) show(await send(false));
  show(answer);
  $("save").disabled = false;
  go(document.querySelector("input.wrong, input.missing") ?? (checked.corrects && !typed.reason.trim() ? $("reason") : null));
});

// A correction that was begun on the page for one round is carried on here.
const handedOver = kept(`${sheet.store}:handed-over`);
if (handedOver.get()) {
  const { number, cells: written, reason } = handedOver.get();
  typed.rows[number] = { was: sheet.rows[number].stored, cells: written };
  typed.reason = $("reason").value = reason;
  handedOver.set(null);
  store.set(typed);
}

draw();
const start = () => document.querySelector("input.wrong, input.missing") ?? cellsIn(String(checked.last + 1))[0] ?? cells[0];
if (store.get()) check().then(() => go(start()));
else go(start());
