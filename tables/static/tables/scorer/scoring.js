// Scoring a table from a phone that may lose the Wi-Fi at any moment.

import { chip, el, last, redraw, say } from "../dom.js";
import { ask, newKey } from "../http.js";
import { kept } from "../storage.js";
import { FORMS } from "./forms.js";
import { outboxOf } from "./outbox.js";
import { horsesView, tableFor } from "./round.js";

export function score(root, table) {
  const [keptDraft, keptNotice] = ["draft", "notice"].map((name) => kept(`${table.store}:${name}`));
  const carriedNotice = kept("scorer:notice"); // from the last match at this table
  const outbox = outboxOf(table);
  const button = el("button.button.primary.large", { id: "save" });
  const news = el("div.news", { role: "status" });
  const rest = el("div", {});
  let draft = keptDraft.get();
  let trouble = "";
  let busy = false;
  let staying = false; // with this match, although the table has begun the next

  // Talking to the server

  async function sync() {
    if (busy) return;
    busy = true;
    const seen = () => JSON.stringify([table.version, trouble, outbox.all()]);
    const before = seen();
    let reached = outbox.unsent().length > 0 || (await refresh());
    while (reached && outbox.due(table)) reached = await send(outbox.due(table));
    busy = false;
    if (before !== seen()) draw();
  }

  async function send(report) {
    const { status, data } = await outbox.send(report);
    if (!answered(status) || !(await refresh())) {
      outbox.update(report, { waited: true });
      return false;
    }
    const isRound = report.draft.kind === "round";
    if (status < 300) outbox.remove(report);
    else if (status === 409 && (isRound ? report.draft.number < table.round : data.kept)) {
      outbox.remove(report); // something else stands in its place, and only the organiser can change that
      const fate = data.kept ? gettext("The organiser has been shown both.") : "";
      keptNotice.set(`${data.detail} ${say(gettext("Yours was not stored: %(words)s"), report)} ${fate}`);
    } else {
      const refusal = data?.detail ?? gettext("The server doesn't know this match.");
      outbox.update(report, { refusal, wrong: status === 400, kept: data?.kept, version: table.version });
    }
    return true;
  }

  async function refresh() {
    const { status, data } = await ask("GET", `${table.poll}?since=${table.version}`);
    if (status === 200) outbox.forgetDecided((table = data));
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
    outbox.add({ ...FORMS[draft.kind].report(tableNow(), draft), draft });
    keptNotice.set(null);
    draft = null;
    draw();
    sync();
  }

  async function undo() {
    if (!confirm(`${say(gettext("Undo %(heading)s?"), table.last)}\n${table.last.text}`)) return;
    const bets = table.lastBets;
    const path = `${table.api}rounds/${table.round - 1}/?entry=${table.last.entry}`;
    const { status, data } = await ask("DELETE", path, null, { "Idempotency-Key": newKey() });
    if (data?.moved_on && table.next && document.body.classList.contains("scoring")) {
      carriedNotice.set(data.detail);
      return location.assign(table.next);
    }
    if (answered(status) && (await refresh()) && status === 200) draft = FORMS.round.start(table, table.round, { bets });
    keptNotice.set(status === 200 ? null : (data?.detail ?? gettext("The round was not undone. Try again.")));
    draw();
  }

  /** It goes back into the form, as it was tapped. */
  function undoUnsent() {
    const report = last(outbox.unsent());
    if (!report || !confirm(`${say(gettext("Undo %(heading)s?"), { heading: report.title })}\n${report.words}`)) return;
    outbox.remove(report);
    draft = { ...report.draft, savedAt: report.savedAt }; // it was played by then, whatever has happened since
    draw();
  }

  async function discard(report) {
    if (!confirm(`${say(gettext("Throw %(title)s away?"), report)}\n${report.words}`)) return;
    if (report.kept && !answered((await ask("DELETE", `${table.api}kept/${report.kept}/`)).status)) return draw();
    outbox.remove(report);
    draft = null;
    draw();
    sync();
  }

  function edit(change, again = true) {
    change();
    keptDraft.set(draft);
    if (again) draw();
    else labelButton();
  }

  // The screen

  const tableNow = () => tableFor(table, draft);

  /** Keep the draft only if it is for what comes next: another phone may have entered that meanwhile. */
  function alignDraft() {
    const reports = outbox.all();
    const wrong = reports.find((report) => report.wrong && report.draft.number === table.round);
    if (wrong && !table.locked) return (draft = draft?.number === wrong.draft.number ? draft : wrong.draft);
    let [number, before] = [table.round, null];
    for (const report of reports) if (report.draft.number === number) [number, before] = [number + 1, report];
    const lastRound = table.waiting?.find((each) => each.kind === "time_called")?.after ?? table.rounds;
    const ended = before && (before.draft.kind !== "round" || (lastRound && number > lastRound));
    const open = !table.locked && table.stage !== "over" && !ended;
    if (open && draft?.number === number && (draft.kind === "deal_off") === (table.stage === "deal_off")) return;
    const begun = draft?.kind === "round" && (draft.out !== null || Object.keys(draft.claims).length);
    if (begun && draft.number === number) return; // time was called under their fingers: they may still save it
    if (begun && draft.number < number) {
      keptNotice.set(say(gettext("Round %(number)s was entered on another device. Check it before you go on."), draft));
    }
    draft = open ? FORMS.round.start(table, number, { bets: before?.draft.bets ?? table.lastBets }) : null;
  }

  const isStale = () => outbox.all().some((report) => !draft || report.draft.number < draft.number);

  function labelButton() {
    const form = FORMS[draft.kind];
    const lacks = form.lacks(tableNow(), draft, isStale());
    const labels = { round: gettext("Save round %(number)s"), deal_off: gettext("Save last deal"), final_counts: gettext("Save the final chips") };
    button.disabled = Boolean(lacks);
    button.textContent = lacks || say(labels[draft.kind], draft);
  }

  function newsView() {
    const [unsent, refused, notice] = [outbox.unsent(), outbox.refused(), keptNotice.get()];
    const small = (text, onclick) => el("button.button.small", { type: "button", onclick }, text);
    const line = (tone, action, ...words) => el(`div.notice.${tone}`, {}, el("span", {}, words), action);
    const titles = (reports) => reports.map((report) => report.title).join(", ");
    const [first] = refused;
    const withOrganiser = refused.filter((report) => report.kept);
    let latest = table.last && !first?.wrong && line("success", table.last.undo && !table.locked && !first && small(gettext("Undo"), undo),
      el("b", {}, `${table.last.heading}: `),
      table.seats.length <= 5 ? el("span.gains", {}, table.last.text) : table.last.text); // a fuller table needs the room
    if (unsent.length && trouble) {
      latest = line("warning", small(gettext("Undo"), undoUnsent),
        el("b", {}, say(gettext("Not sent yet: %(titles)s."), { titles: titles(unsent) })), ` ${trouble} `,
        gettext("It is safe on this device, and will go by itself."));
    } else if (unsent.length) latest = line("", null, say(gettext("Sending %(titles)s…"), { titles: titles(unsent) }));
    return [
      notice && line("error", small(gettext("OK"), () => (keptNotice.set(null), draw())), notice),
      trouble && !unsent.length && line("warning.floating", null, trouble),
      table.locked && line("", null, table.locked),
      first && line(first.wrong ? "error" : "warning", small(gettext("Discard"), () => discard(first)),
        el("b", {}, `${first.title}: `), first.refusal,
        withOrganiser.length > 0 && ` ${say(gettext("Kept for the organiser: %(titles)s."), { titles: titles(withOrganiser) })}`),
      table.waiting?.length > 0 && line("", null, table.waiting.map((each) => each.text).join(" ")),
      latest,
    ];
  }

  function formView() {
    const counting = draft.kind === "final_counts";
    const values = { number: draft.number, last: table.rounds, ante: table.ante };
    const title = counting ? gettext("Final chips") : draft.kind === "deal_off" ? gettext("Last deal: face up, no dummy")
      : say(table.rounds ? gettext("Round %(number)s of %(last)s") : gettext("Round %(number)s"), values);
    const { countsPage } = root.dataset; // the organiser has one form for final chips
    const other = () => countsPage && !counting ? location.assign(countsPage) : edit(() => (draft = FORMS[counting ? "round" : "final_counts"].start(table, 1)));
    labelButton();
    return el("form", { onsubmit: save },
      el("div.row.spread", {}, el("h2", {}, title),
        draft.kind === "round" && table.ante && !isStale() && el("span.muted", {}, say(gettext("Ante %(ante)s"), values)),
        draft.number === 1 && draft.kind !== "deal_off" && el("button.button.small", { id: "other", type: "button", onclick: other },
          counting ? gettext("Enter rounds instead") : gettext("Final chips only"))),
      !counting && horsesView(tableNow(), draft, isStale()),
      FORMS[draft.kind].view(tableNow(), draft, isStale(), edit),
      button,
    );
  }

  /** On a table's own phone, whoever sits there now would score the new match into this one. */
  const hasMovedOn = () => table.movedOn && !staying && document.body.classList.contains("scoring");

  function movedOnView() {
    return el("div.panel.stack", {},
      el("h2", {}, gettext("The next match has begun at this table")),
      el("p", {}, say(gettext("This phone is still on the one before: %(title)s."), table)),
      el("a.button.primary.large", { href: table.next }, gettext("Score the new match")),
      el("button.button", { type: "button", onclick: () => ((staying = true), draw()) }, gettext("Finish entering the one before")));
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
    root.classList.toggle("done", !draft && !outbox.unsent().length);
    const told = el("div", {}, newsView());
    if (told.textContent !== news.textContent) redraw(news, [...told.children]); // or a screen reader repeats it at each tap
    if (!draft) redraw(rest, !outbox.unsent().length && resultView());
    else if (hasMovedOn()) redraw(rest, !outbox.unsent().length && movedOnView());
    else redraw(rest, formView());
  }

  if (carriedNotice.get()) keptNotice.set(carriedNotice.get());
  carriedNotice.set(null);
  redraw(root, news, rest);
  draw();
  sync();
  setInterval(() => (document.hidden && !outbox.unsent().length) || sync(), 2000);
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", sync);
}
