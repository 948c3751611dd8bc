// Correcting an entry: its form again, filled in as it was, with a reason.

import { el, redraw } from "../dom.js";
import { ask } from "../http.js";
import { FORMS } from "./forms.js";
import { horsesView } from "./round.js";

export function correct(root, table) {
  const { kind, entered, back } = table.correcting;
  const form = FORMS[kind];
  const draft = form.start(table, table.round, entered);
  const reason = el("input", { id: "reason", required: true, maxLength: 500 });
  const button = el("button.button.primary.large", { id: "save" });
  let refusal = table.locked && { detail: table.locked };

  function edit(change, again = true) {
    change();
    if (again) draw();
    const lacks = form.lacks(table, draft, false);
    Object.assign(button, { disabled: Boolean(lacks), textContent: lacks || gettext("Save the correction") });
  }

  async function send(reopen) {
    const { path, body } = form.report(table, draft);
    const { status, data } = await ask("POST", `${table.api}${path}corrections/`, { ...body, reason: reason.value, reopen });
    if (status === 200 || status === 201) return location.assign(back);
    edit(() => (refusal = data ?? { detail: gettext("The server can't be reached, or you are logged out. Try again.") }));
  }

  function draw() {
    const reopen = refusal && "round" in refusal;
    redraw(root, el("form", { onsubmit: (event) => (event.preventDefault(), send(false)) },
      el("h2", {}, form.report(table, draft).title),
      kind === "round" && horsesView(table, draft, false),
      form.view(table, draft, false, edit),
      el("div", {}, el("label", { htmlFor: "reason" }, gettext("Reason")), reason),
      refusal && el("div.notice.error.row", { role: "alert" }, refusal.detail,
        reopen && el("button.button.danger", { type: "button", onclick: () => send(true) }, gettext("Correct it and reopen the match"))),
      button,
    ));
  }

  edit(() => {});
}
