// Enter results, without leaving the keys. What is typed stays on the device until the server has stored it.

import { $, el, last, say } from "../../tables/dom.js";
import { request } from "../../tables/http.js";
import { kept } from "../../tables/storage.js";
import { keyOf, Suggestions } from "./names.js";
import { countIn, linesOf, nameIn, showSum } from "./sums.js";

const page = JSON.parse($("entering-data").textContent);
const form = $("results");
const field = (name) => form.querySelector(`input[name="${name}"]`);
const store = page.store && kept(page.store);
const suggestions = new Suggestions(page.members ?? [], (input) => (changed(), go(countIn(input.closest(".line")))));

const tables = () => [...form.querySelectorAll(".written")];
const typedTables = () => tables().filter((table) => !("seated" in table.dataset));
const stopsIn = (table) => [...table.querySelectorAll(".line:not([hidden]) :is(.name, .count):enabled")];
const isBlank = (within) => [...within.querySelectorAll(".name, .count")].every((input) => !input.value.trim());
const namesIn = (within, but) => [...within.querySelectorAll(".name")].filter((input) => input !== but).map((input) => input.value.trim()).filter(Boolean);

function go(target) {
  (target ?? $("save")).focus();
  target?.select?.();
  target?.scrollIntoView({ block: "nearest" });
}

// Drawing

function draw() {
  const each = Number(field("chips")?.value || field("usual_chips")?.value || 0);
  const stacks = { each, changed: Boolean(field("chips")) && each !== Number(field("usual_chips").value), mostLeft: page.mostLeft };
  const seen = new Set();
  const first = tables().length - typedTables().length + 1;
  typedTables().forEach((table, index) => {
    table.querySelector("h2").textContent = say(gettext("Table %(number)s"), { number: first + index });
    table.querySelector("[data-again]").hidden = namesIn(table).length < 3;
    const lines = linesOf(table);
    const used = lines.map((line) => !isBlank(line)).lastIndexOf(true);
    for (const line of lines.slice(0, used + 2)) line.hidden = false;
  });
  for (const table of tables()) {
    showSum(table, stacks);
    for (const line of linesOf(table).filter((each) => each.querySelector(".name"))) {
      const [name, badge] = [nameIn(line), line.querySelector(".badge")];
      const isNew = page.members.length > 0 && !suggestions.isMember(name);
      badge.textContent = seen.has(keyOf(name)) ? gettext("plays again") : gettext("new");
      badge.hidden = !name || line.querySelector(".name") === document.activeElement || !(isNew || seen.has(keyOf(name)));
      line.hidden &&= isBlank(line);
      seen.add(keyOf(name));
    }
  }
}

function changed() {
  draw();
  const inputs = [...form.querySelectorAll("input[name]:not([name=csrfmiddlewaretoken], [name=warned], [name=usual_chips])")];
  const typed = inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]);
  store?.set(isBlank(form) ? null : Object.fromEntries(typed));
}

// Tables

function addTable() {
  const markup = $("blank-table").innerHTML.replaceAll("new_", `new${typedTables().length}`);
  $("typed").insertAdjacentHTML("beforeend", markup);
  draw();
  return last(typedTables());
}

const blankTable = () => typedTables().find(isBlank) ?? addTable();

function playAgain(table) {
  const names = namesIn(table);
  const next = blankTable();
  names.forEach((name, index) => (linesOf(next)[index].querySelector(".name").value = name));
  changed();
  go(next.querySelector(".count"));
}

/** After the last seated table comes Save. After one that was typed comes another, unless that one was left empty. */
function leave(table) {
  const next = tables()[tables().indexOf(table) + 1];
  if ("seated" in table.dataset) return go(next && stopsIn(next)[0]);
  if (!isBlank(table)) return go(stopsIn(next ?? addTable())[0]);
  const later = tables().slice(tables().indexOf(table)).find((each) => !isBlank(each));
  return go(later && stopsIn(later)[0]);
}

function goOn(input) {
  const table = input.closest(".written");
  const next = stopsIn(table)[stopsIn(table).indexOf(input.matches(".rank") ? countIn(input.closest(".line")) : input) + 1];
  if (!next || (input.matches(".name") && isBlank(input.closest(".line")))) return leave(table);
  return go(input.matches(".count") && next.matches(".name") && next.value ? countIn(next.closest(".line")) : next);
}

// Names

async function warnIfSimilar(input) {
  const name = input.value.trim();
  if (!name || suggestions.isMember(name) || input.askedAbout === name) return;
  input.askedAbout = name;
  const { status, redirected, text } = await request(`${form.dataset.aboutName}?${new URLSearchParams({ name })}`);
  const remarks = input.closest(".line").querySelector(".remarks");
  if (status === 200 && !redirected && text.trim() && input.value.trim() === name) remarks.innerHTML = text;
}

// The date

/** Another date may have a night of its own, with its tables and its rules. */
async function showNight(query) {
  const { status, redirected, text } = await request(`${location.pathname}?${new URLSearchParams(query)}`);
  if (status !== 200 || redirected || query.date !== field("date").value) return;
  const fetched = new DOMParser().parseFromString(text, "text/html");
  const untouched = field("chips")?.value === field("usual_chips").value;
  for (const id of ["of-the-season", "of-the-night"]) $(id).replaceWith(fetched.getElementById(id));
  const wanted = fetched.querySelectorAll("#typed .written").length;
  while (typedTables().length < wanted) addTable();
  while (typedTables().length > wanted && isBlank(last(typedTables()))) last(typedTables()).remove();
  if (untouched) field("chips").value = field("usual_chips").value;
  draw();
}

// Events

form.addEventListener("input", ({ target }) => {
  const table = target.closest(".written");
  const outdated = target.matches(".name") ? ".remarks > *" : ".remarks .errorlist";
  for (const remark of target.closest(".line")?.querySelectorAll(outdated) ?? []) remark.remove();
  if (table) target.removeAttribute("aria-invalid");
  if (target.matches(".count")) table.querySelector(".question")?.remove();
  if (target.matches(".name")) suggestions.show(target, namesIn(form, target), namesIn(table, target));
  changed();
});

form.addEventListener("change", ({ target }) => {
  const date = field("date")?.value;
  if (target.name === "date" && date >= "1900") showNight({ date });
  if (target.name === "season") showNight({ date, season: target.value });
});

form.addEventListener("focusout", ({ target }) => {
  if (!target.matches(".name")) return;
  suggestions.hide();
  warnIfSimilar(target);
  setTimeout(draw);
});

form.addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  if (!target.matches("input") || event.isComposing) return;
  const table = target.closest(".written");
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (suggestions.input && (key === "Enter" || (key === "Tab" && !shiftKey))) {
    suggestions.accept();
    changed();
  }
  if (suggestions.input && step) suggestions.mark(suggestions.at + step);
  else if (suggestions.input && key === "Escape") suggestions.hide();
  else if (key === "Enter" && target.id === "reason") $("save").click();
  else if (key === "Enter" && !table) go(tables().flatMap(stopsIn)[0]);
  else if (key === "Enter" || (key === " " && target.matches(".count"))) goOn(target.matches("[type=checkbox]") ? lastStopBefore(target) : target);
  else if (key === "+" && target.matches(".name") && !target.value) playAgainFrom(table);
  else if (step && target.matches(".name, .count")) go(sameColumn(target, step));
  else return;
  event.preventDefault();
});

function lastStopBefore(box) {
  const stops = tables().flatMap(stopsIn);
  return last(stops.filter((stop) => stop.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING)) ?? stops[0];
}

function sameColumn(input, step) {
  const column = tables().flatMap(stopsIn).filter((stop) => stop.className === input.className);
  return column[column.indexOf(input) + step] ?? input;
}

function playAgainFrom(table) {
  const source = last(typedTables().slice(0, typedTables().indexOf(table) + 1).filter((each) => !isBlank(each)));
  if (source) playAgain(source);
}

form.addEventListener("click", ({ target }) => {
  const [button, table, line] = ["button", ".written", ".line"].map((selector) => target.closest(selector));
  if (button?.type !== "button") return;
  const does = button.dataset;
  if (button.id === "add-table") go(stopsIn(addTable())[0]);
  if ("again" in does) playAgain(table);
  if ("countAgain" in does) go(table.querySelector(".count:enabled"));
  if ("clear" in does) for (const input of table.querySelectorAll(".line input")) input.value = "";
  if ("countAgain" in does || "clear" in does) button.closest(".question").remove();
  if ("latecomer" in does) {
    const free = table.querySelector(".line[hidden]");
    free.hidden = false;
    button.hidden = !table.querySelector(".line[hidden]");
    go(free.querySelector(".name"));
  }
  if (does.member) line.querySelector(".name").value = does.member;
  if (does.warned) form.append(el("input", { type: "hidden", name: "warned", value: does.warned }));
  if (line) {
    line.querySelector(".remarks").replaceChildren();
    go(countIn(line).value ? null : countIn(line));
  }
  changed();
});

$("restored")?.querySelector("button").addEventListener("click", (event) => {
  event.stopPropagation();
  store.set(null);
  location.assign(location.href);
});

// What was typed before a reload

async function restore(typed) {
  if (field("date") && typed.date && typed.date !== field("date").value) {
    field("date").value = typed.date;
    await showNight({ date: typed.date });
  }
  while (`new${typedTables().length}-name0` in typed) addTable();
  for (const [name, value] of Object.entries(typed)) {
    const input = field(name);
    const seats = input?.closest(".written")?.querySelector("[name$=-seats]");
    if (input && (!seats || seats.value === typed[seats.name])) input[input.type === "checkbox" ? "checked" : "value"] = value;
  }
  $("restored").hidden = isBlank(form);
}

async function start() {
  const typed = store?.get();
  if ("sent" in form.dataset) history.replaceState(null, "", location.href); // so that a reload doesn't send it again
  else if (typed && !page.saved.includes(typed.key)) await restore(typed);
  changed();
  const wanted = tables().find((table) => table.dataset.prefix === new URLSearchParams(location.search).get("from"));
  const stops = (wanted ? [wanted] : tables()).flatMap(stopsIn);
  const trouble = form.querySelector("[aria-invalid=true], .question button, .similar button, .written:not([hidden]) .nonfield ~ .line input");
  go(trouble ?? stops.find((stop) => !stop.value) ?? stops[0]);
}

start();
