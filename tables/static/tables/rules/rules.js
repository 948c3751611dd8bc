// The forecast follows the form that it stands in. Presets and suggestions are buttons that fill that form in.
const TYPING_PAUSE = 300; // milliseconds

customElements.define(
  "match-forecast",
  class extends HTMLElement {
    #timer;
    #asked;

    connectedCallback() {
      for (const event of ["input", "toggle"]) this.closest("form").addEventListener(event, () => this.#loadSoon(), true);
      this.#loadSoon();
    }

    #loadSoon() {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#load(), TYPING_PAUSE);
    }

    async #load() {
      if (!this.offsetParent || this.closest("details:not([open])")) return; // nobody is looking
      const values = new URLSearchParams(new FormData(this.closest("form")));
      values.delete("csrfmiddlewaretoken");
      const asked = (this.#asked = `${this.getAttribute("src")}?${values}`);
      this.ariaBusy = "true";
      const response = await fetch(asked, { redirect: "error" }).catch(() => null);
      const html = response?.ok && (await response.text());
      if (asked !== this.#asked) return;
      this.ariaBusy = "false";
      if (html) this.innerHTML = html;
      else this.textContent = this.dataset.failed;
    }
  },
);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-values]");
  if (!button) return;
  const { form } = button;
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.values))) {
    const field = form.elements.namedItem(name);
    if (field.type === "checkbox") field.checked = value;
    else field.value = value ?? "";
  }
  if ("saves" in form.dataset) form.requestSubmit();
  else form.dispatchEvent(new Event("input"));
});
