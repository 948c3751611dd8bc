// The forecast follows the form that it stands in. Presets and suggestions are buttons that fill that form in.
import { request } from "../http.js";

const TYPING_PAUSE = 300; // milliseconds

const rulesForm = (element) =>
  document.forms[element.closest("match-forecast")?.dataset.rulesIn] ?? element.closest("form");

customElements.define(
  "match-forecast",
  class extends HTMLElement {
    #timer;
    #asked;

    constructor() {
      super();
      for (const event of ["input", "toggle"]) document.addEventListener(event, () => this.#loadSoon(), true);
      this.#loadSoon();
    }

    #loadSoon() {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#load(), TYPING_PAUSE);
    }

    async #load() {
      if (!this.isConnected) return;
      const fold = this.closest("details[data-opens-on-warning]");
      if (!fold && (!this.offsetParent || this.closest("details:not([open])"))) return; // nobody is looking
      const forms = [this.closest("form"), rulesForm(this)];
      const values = new URLSearchParams(Object.fromEntries(forms.flatMap((form) => [...new FormData(form)])));
      values.delete("csrfmiddlewaretoken");
      const asked = `${this.getAttribute("src")}?${values}`;
      if (asked === this.#asked) return;
      this.#asked = asked;
      this.ariaBusy = "true";
      const { status, text } = await request(asked, { redirect: "error" });
      const html = status === 200 && text;
      if (asked !== this.#asked) return;
      this.ariaBusy = "false";
      if (html) this.innerHTML = html;
      else [this.textContent, this.#asked] = [this.dataset.failed, null];
      const folds = [fold, fold?.parentElement.closest("details[data-opens-on-warning]")];
      for (const each of this.querySelector(".warning") ? folds : []) each?.setAttribute("open", "");
    }
  },
);

// The forecast's own fields only ask a question, so Enter in one must not send the form that they stand in.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".outlook :is(input, select)")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-values]");
  if (!button) return;
  const form = rulesForm(button);
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.values))) {
    const field = form.elements.namedItem(name);
    if (field.type === "checkbox") field.checked = value;
    else field.value = value ?? "";
  }
  if ("saves" in form.dataset) form.requestSubmit();
  else form.dispatchEvent(new Event("input"));
});
