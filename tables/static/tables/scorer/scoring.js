// Scoring a table. What is saved goes into an outbox on the device first, and leaves it only when the server has
// answered. Each report names its round, so sending one twice, or from two phones, never makes two.

import { chip, el, redraw, say } from "../dom.js";
import { ask } from "../http.js";
import { kept } from "../storage.js";
import { FORMS } from "./forms.js";
import { horsesView } from "./round.js";

export function score(root, table) {
  const [keptOutbox, keptDraft, keptNotice] = ["outbox", "draft", "notice"].map((name) => kept(`${table.store}:${name}`));
  const outbox = () => keptOutbox.get() ?? [];
  const setOutbox = (reports) => keptOutbox.set(reports.length ? reports : null);
  const button = el("button.button.primary.large", { id: "save" });
  const news = el("div.news", { role: "status" });
  const rest = el("div", {});
  let draft = keptDraft.get();
  let trouble = "";
  let busy = false;

  // The outbox

  async function sync() {
    if (busy) return;
    busy = true;
    const before = JSON.stringify([table.version, trouble, outbox()]);
    let sent = false;
    while (outbox()[0] && !outbox()[0].refusal && (sent = await sendFirst()));
    if (!sent && (!outbox()[0] || outbox()[0].refusal)) await refresh();
    busy = false;
    if (before !== JSON.stringify([table.version, trouble, outbox()])) draw();
  }

  async function sendFirst() {
    const [report] = outbox();
    const { status, data } = await ask("PUT", table.api + report.path, report.body);
    if (!answered(status) || !(await refresh())) return false;
    const others = outbox().filter((each) => each.path !== report.path);
    if (status === 400) {
      setOutbox([{ ...report, refusal: data.detail }, ...others]);
      draft = report.draft;
    } else {
      setOutbox(others);
      if (status > 400) keptNotice.set(`${data.detail} ${say(gettext("Yours was not stored: %(words)s"), report)}`);
    }
    return true;
  }

  async function refresh() {
    const { status, data } = await ask("GET", `${table.poll}?since=${table.version}`);
    if (status === 200) table = data;
    return answered(status);
  }

  function answered(status) {
    if (status === 401 || status === 403) trouble = gettext("This device has lost its access. Scan the table's code, or log in, again.");
    else trouble = status ? "" : gettext("No connection.");
    return !trouble;
  }

  // What the scorer does

  function save(event) {
    event.preventDefault();
    if (button.disabled) return;
    const report = { ...FORMS[draft.kind].report(table, draft), draft };
    setOutbox(outbox()[0]?.refusal ? [report, ...outbox().slice(1)] : [...outbox(), report]);
    keptNotice.set(null);
    draft = null;
    draw();
    sync();
  }

  async function undo() {
    if (!confirm(`${say(gettext("Undo %(heading)s?"), table.last)}\n${table.last.text}`)) return;
    const bets = table.lastBets;
    const { status, data } = await ask("DELETE", `${table.api}rounds/${table.round - 1}/`);
    if (answered(status) && (await refresh()) && status === 200) draft = FORMS.round.start(table, table.round, { bets });
    keptNotice.set(status === 200 ? null : (data?.detail ?? gettext("The round was not undone. Try again.")));
    draw();
  }

  function edit(change, again = true) {
    change();
    keptDraft.set(draft);
    if (again) draw();
    else labelButton();
  }

  // The screen

  /** Keep the draft only if it is for what comes next: another phone may have entered that meanwhile. */
  function alignDraft() {
    const [first, last] = [outbox()[0], outbox().at(-1)];
    if (first?.refusal) return (draft = draft?.number === first.draft.number ? draft : first.draft);
    const number = Math.max(table.round, last ? last.draft.number + 1 : 0);
    const ended = last && (last.draft.kind !== "round" || (table.rounds && number > table.rounds));
    const open = !table.locked && table.stage !== "over" && !ended;
    if (open && draft?.number === number && (draft.kind === "deal_off") === (table.stage === "deal_off")) return;
    if (draft?.kind === "round" && draft.number < number && (draft.out !== null || Object.keys(draft.claims).length)) {
      keptNotice.set(say(gettext("Round %(number)s was entered on another device. Check it before you go on."), draft));
    }
    draft = open ? FORMS.round.start(table, number, { bets: last?.draft.bets ?? table.lastBets }) : null;
  }

  const isStale = () => outbox().length > 0 && !outbox()[0].refusal;

  function labelButton() {
    const form = FORMS[draft.kind];
    const lacks = form.lacks(table, draft, isStale());
    button.disabled = Boolean(lacks);
    button.textContent = lacks || say(gettext("Save %(what)s"), { what: form.report(table, draft).title.toLowerCase() });
  }

  function newsView() {
    const [reports, notice] = [outbox(), keptNotice.get()];
    const small = (text, onclick) => el("button.button.small", { type: "button", onclick }, text);
    const line = (tone, action, ...words) => el(`div.notice.${tone}`, {}, el("span", {}, words), action);
    const titles = reports.map((report) => report.title).join(", ");
    const discard = () => (setOutbox(outbox().slice(1)), (draft = null), draw(), sync());
    let latest = table.last && line("success", table.last.undo && !table.locked && small(gettext("Undo"), undo),
      el("b", {}, `${table.last.heading}: `), table.last.text);
    if (reports[0]?.refusal) {
      latest = line("error", small(gettext("Discard"), discard), el("b", {}, `${reports[0].title}: `), reports[0].refusal);
    } else if (reports.length && trouble) {
      latest = line("warning", null, el("b", {}, say(gettext("Not sent yet: %(titles)s."), { titles })), ` ${trouble} `,
        gettext("It is safe on this device, and will go by itself."));
    } else if (reports.length) latest = line("", null, say(gettext("Sending %(titles)s…"), { titles }));
    return [
      notice && line("error", small(gettext("OK"), () => (keptNotice.set(null), draw())), notice),
      trouble && !reports.length && line("warning", null, trouble),
      table.locked && line("", null, table.locked),
      latest,
    ];
  }

  function formView() {
    const counting = draft.kind === "final_counts";
    const values = { number: draft.number, last: table.rounds, ante: table.ante };
    const title = counting ? gettext("Final counts") : draft.kind === "deal_off" ? gettext("Last deal: face up, no dummy")
      : say(table.rounds ? gettext("Round %(number)s of %(last)s") : gettext("Round %(number)s"), values);
    const other = () => edit(() => (draft = FORMS[counting ? "round" : "final_counts"].start(table, 1)));
    labelButton();
    return el("form", { onsubmit: save },
      el("div.row.spread", {}, el("h2", {}, title),
        draft.kind === "round" && table.ante && !isStale() && el("span.muted", {}, say(gettext("Ante %(ante)s"), values)),
        draft.number === 1 && draft.kind !== "deal_off" && el("button.button.small", { id: "other", type: "button", onclick: other },
          counting ? gettext("Enter rounds instead") : gettext("Final counts only"))),
      !counting && horsesView(table, draft, isStale()),
      FORMS[draft.kind].view(table, draft, isStale(), edit),
      button,
    );
  }

  function resultView() {
    const seat = ({ name, chips, place }) => el("li", {},
      place && el(`span.place.${place === 1 ? "first" : ""}`, {}, String(place)), el("span.name", {}, name), chip(chips));
    const seats = [...table.seats].sort((one, other) => one.place - other.place);
    return el("div.panel.stack", {},
      el("h2", {}, table.stage === "over" ? gettext("The match is over") : gettext("Stacks")),
      el("ul.stacks", {}, seats.map(seat)));
  }

  function draw() {
    alignDraft();
    keptDraft.set(draft);
    root.classList.toggle("done", !draft && !outbox().length);
    const told = el("div", {}, newsView());
    if (told.textContent !== news.textContent) redraw(news, [...told.children]); // or a screen reader repeats it at each tap
    redraw(rest, draft ? formView() : !outbox().length && resultView());
  }

  redraw(root, news, rest);
  draw();
  sync();
  setInterval(() => (document.hidden && !outbox().length) || sync(), 2000);
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", sync);
}
