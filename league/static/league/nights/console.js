// The console's quick jobs, none of which reloads the page: the door, the tick list, and changing the draft.

import { $ as byId } from "../../tables/dom.js";
import { request } from "../../tables/http.js";
import { whenDrawn } from "./live.js";

const box = byId("door-name");
let queue = Promise.resolve();
let typingPause;
let picked = null;

/** One request at a time, so that answers come in the order of typing. `then` gets the element that holds the answer. */
function ask(url, options, answerId, then, unanswered) {
  queue = queue.then(async () => {
    const { status, redirected, text } = await request(url, options);
    const lost = !status || status >= 500;
    byId("offline").hidden = !lost;
    if (lost) return unanswered?.();
    if (redirected || status > 400) return location.reload();
    const answer = byId(answerId);
    if (!answer) return;
    answer.innerHTML = text;
    then?.(answer);
  });
}

/** The door goes on to the next person at once, so a name that got no answer is listed until it is dealt with. */
function keepUnanswered(name, send) {
  const line = byId("unanswered-line").content.firstElementChild.cloneNode(true);
  const [again, drop] = line.querySelectorAll("button");
  line.querySelector("b").textContent = name;
  again.onclick = () => (line.remove(), send());
  drop.onclick = () => line.remove();
  byId("unanswered").append(line);
}

let submitter; // iOS 15 has neither `event.submitter` nor a FormData that takes one
document.addEventListener("click", ({ target }) => (submitter = target.closest("button")), true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.answer) return;
  event.preventDefault();
  const body = new FormData(form);
  const button = submitter?.form === form && submitter;
  if (button?.name) body.append(button.name, button.value);
  submitter = null;
  const atDoor = form.closest(".door");
  const name = (atDoor || form.id === "ticks") && (button && button.name !== "new" ? button.textContent.trim() : body.get("name"));
  if (form.id === "draft") {
    const [first, pressed] = [picked, body.get("with")];
    pick(first ? null : pressed);
    if (!first || first === pressed) return;
    body.set("picked", first);
    byId(`seat-${first}`).focus();
  } else if (button?.matches?.("[role=checkbox]")) {
    ticking.set(button.id, button.name === "player");
    showTicks();
  } else if (atDoor) {
    clearTimeout(typingPause);
    box.value = "";
    box.focus();
  }
  const answered = (answer) => {
    if (answer.querySelector(".error")) ticking.clear();
    htmx.trigger(document.body, "changed");
    const question = answer.querySelector("[data-typed]");
    if (!question || box.value) return;
    box.value = question.dataset.typed;
    answer.querySelector("button")?.focus();
  };
  const send = () => ask(form.action, { method: "POST", body }, form.dataset.answer, answered, () => {
    if (name) keepUnanswered(name, send);
    ticking.delete(button?.id);
  });
  send();
});

// The door

box?.addEventListener("input", () => {
  clearTimeout(typingPause);
  const name = box.value.trim();
  if (!name) return byId("door-answer").replaceChildren();
  const suggest = () => byId("offline").hidden && ask(`${box.form.action}?${new URLSearchParams({ name })}`, {}, "door-answer");
  typingPause = setTimeout(suggest, 120);
});

// A tick shows at once, and stays until the page that is drawn has it too.

const ticking = new Map();

function showTicks() {
  for (const [id, ticked] of ticking) {
    byId(id)?.setAttribute("aria-checked", ticked);
    byId(id)?.setAttribute("name", ticked ? "undo" : "player");
  }
}

whenDrawn(() => {
  for (const [id, ticked] of ticking) if (byId(id)?.getAttribute("aria-checked") === String(ticked)) ticking.delete(id);
  showTicks();
});

// What was folded or unfolded stays so when the page is drawn again.

let folds = [];
document.addEventListener("htmx:beforeSwap", () => (folds = [...document.querySelectorAll("#live details[id]")]));
whenDrawn(() => folds.forEach(({ id, open }) => byId(id)?.toggleAttribute("open", open)));
// The browser can't point at a wrong number that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

// The draft

function pick(player) {
  picked = byId(`seat-${player}`) ? player : null;
  for (const button of document.querySelectorAll("#draft button")) {
    if (button.name === "to") button.disabled = !picked;
    else button.setAttribute("aria-pressed", button.value === picked);
  }
}

whenDrawn(() => pick(picked));

// Arrow keys: up and down within the door's choices or the draft, left and right from table to table.

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  pick(null);
  if (target.closest(".door")) box.select();
});

document.addEventListener("keydown", (event) => {
  const area = event.target.closest(".door, #draft");
  const step = { ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const sideways = ["ArrowLeft", "ArrowRight"].includes(event.key);
  if (!area || !step || (sideways && area.id !== "draft")) return;
  event.preventDefault();
  const stops = (within) => [...within.querySelectorAll("button:enabled, input:not([type=hidden])")];
  const table = event.target.parentElement;
  const tables = [...area.querySelectorAll("[role=group]")];
  const there = stops(sideways ? (tables[tables.indexOf(table) + step] ?? table) : area);
  const index = sideways ? stops(table).indexOf(event.target) : there.indexOf(event.target) + step;
  there[Math.min(index, there.length - 1)]?.focus();
});
