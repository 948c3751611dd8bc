// Correcting an entry: its form again, filled in as it was, with a reason.

import { el, face, redraw } from "../dom.js";
import { ask, newKey } from "../http.js";
import { kept } from "../storage.js";
import { FORMS } from "./forms.js";
import { horsesView } from "./round.js";

export function correct(root, table) {
  const { kind, entered, back, grid, letters, note } = table.correcting;
  let { entry } = table.correcting;
  let key;
  const form = FORMS[kind];
  const draft = form.start(table, table.round, entered);
  const reason = el("input", { id: "reason", required: true, maxLength: 500 });
  const button = el("button.button.primary.large", { id: "save" });
  let refusal = table.locked && { detail: table.locked };

  function edit(change, again = true) {
    change();
    key = newKey(); // a retry of the same correction keeps its key
    if (again) draw();
    const lacks = form.lacks(table, draft, false);
    Object.assign(button, { disabled: Boolean(lacks), textContent: lacks || gettext("Save the correction") });
  }

  async function send(reopen) {
    const { path, body } = form.report(table, draft);
    const { status, data } = await ask("POST", `${table.api}${path}corrections/?entry=${entry}`, { ...body, reason: reason.value, reopen }, { "Idempotency-Key": key });
    if (status === 200 || status === 201) return location.assign(back);
    refusal = data ?? { detail: gettext("The server can't be reached, or you are logged out. Try again.") };
    entry = refusal.entry ?? entry; // they have now been shown the other change, and may save over it
    draw();
  }

  function carryOnInGrid() {
    const cells = { out: String(draft.out + 1) };
    for (const [horse, seat] of Object.entries(draft.claims)) cells[horse] = String(seat + 1);
    draft.left.forEach((cards, seat) => table.perCard && seat !== draft.out && (cells[`left${seat}`] = String(cards)));
    draft.bets.forEach((bet, seat) => {
      const backed = Object.entries(bet).filter(([, chips]) => chips);
      if (table.betting === "one_horse") cells[`bet${seat}`] = backed.map(([horse]) => face(horse)).join("");
      if (table.betting === "spread") cells[`bet${seat}`] = backed.map(([horse, chips]) => chips + letters[horse]).join(" ");
    });
    kept(`${table.store}:handed-over`).set({ number: draft.number, cells, reason: reason.value });
    location.assign(grid);
  }

  function draw() {
    const reopen = refusal && "round" in refusal;
    redraw(root, el("form", { onsubmit: (event) => (event.preventDefault(), send(false)) },
      el("h2", {}, form.report(table, draft).title),
      note && el("p.notice.warning", {}, note),
      kind === "round" && horsesView(table, draft, false),
      form.view(table, draft, false, edit),
      el("div", {}, el("label", { htmlFor: "reason" }, gettext("Reason")), reason),
      refusal && el("div.notice.error.row", { role: "alert" }, refusal.detail,
        reopen && el("button.button.primary", { type: "button", onclick: carryOnInGrid }, gettext("Mend the later rounds")),
        reopen && el("button.button.danger", { type: "button", onclick: () => send(true) }, gettext("Correct it and reopen the match"))),
      button,
    ));
  }

  edit(() => {});
}
