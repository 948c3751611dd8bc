// Completing a name from a few letters. The members come with the page, regulars first.

import { $, el, say } from "../../tables/dom.js";

const MOST_SUGGESTED = 6;

const wordsOf = (text) => text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);
export const keyOf = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/’/g, "'");

/** Each typed word starts a word of its own, so "ma k" finds Mary Kay. */
function fits(parts, words) {
  const left = [...words];
  return [...parts].sort((one, other) => other.length - one.length).every((part) => {
    const at = left.findIndex((word) => word.startsWith(part));
    return at >= 0 && left.splice(at, 1);
  });
}

export class Suggestions {
  /** `chosen(input)` is told when a name has been picked with a finger or the mouse. */
  constructor(members, chosen) {
    this.members = members.map(([name, plain]) => ({ name, key: keyOf(name), spellings: [plain, wordsOf(name)] }));
    this.list = $("suggestions");
    this.list?.addEventListener("mousedown", (event) => event.preventDefault()); // the name keeps the focus
    this.list?.addEventListener("click", ({ target }) => {
      const { input } = this;
      this.at = [...this.list.children].indexOf(target.closest("li"));
      if (this.accept()) chosen(input);
    });
  }

  isMember = (name) => this.members.some(({ key }) => key === keyOf(name));

  /** `others` are the names typed elsewhere on the page, and `beside` those at this table, who can't be meant. */
  show(input, others, beside) {
    const typed = input.value.trim();
    const parts = wordsOf(typed);
    const newcomers = [...new Set(others)].filter((name) => !this.isMember(name));
    const known = [...this.members, ...newcomers.map((name) => ({ name, key: keyOf(name), spellings: [wordsOf(name)] }))];
    const [seated, here] = [others, beside].map((names) => new Set(names.map(keyOf)));
    const rank = ({ key }) => (key === keyOf(typed) ? 0 : seated.has(key) ? 2 : 1);
    const found = known
      .filter(({ key, spellings }) => parts.length && !here.has(key) && spellings.some((words) => fits(parts, words)))
      .sort((one, other) => rank(one) - rank(other))
      .slice(0, MOST_SUGGESTED);
    if (found.every(({ name }) => name === typed)) return this.hide();
    const options = found.map(({ name }) => [name, name]);
    if (rank(found[0])) options.push([typed, say(gettext("Add “%(name)s” as a new player"), { name: typed })]);
    this.input = input;
    this.names = options.map(([name]) => name);
    this.list.replaceChildren(...options.map(([name, text], index) =>
      el(name === text ? "li" : "li.new", { id: `suggestion-${index}` }, text)));
    for (const option of this.list.children) option.setAttribute("role", "option");
    input.parentElement.append(this.list);
    this.list.hidden = false;
    input.setAttribute("aria-expanded", true);
    // While the first names are still being typed, one that is at another table is not assumed: Ann may follow Anna.
    const assumed = rank(found[0]) < 2 || this.isMember(found[0].name);
    this.mark(assumed ? 0 : options.length - 1);
  }

  mark(at) {
    this.at = (at + this.names.length) % this.names.length;
    [...this.list.children].forEach((option, index) => option.setAttribute("aria-selected", index === this.at));
    this.input.setAttribute("aria-activedescendant", `suggestion-${this.at}`);
  }

  /** Puts the marked name in. Returns whether there was one. */
  accept() {
    const { input } = this;
    if (!input || this.at < 0) return false;
    input.value = this.names[this.at];
    this.hide();
    return true;
  }

  hide() {
    this.input?.setAttribute("aria-expanded", false);
    this.input?.removeAttribute("aria-activedescendant");
    if (this.list) this.list.hidden = true;
    this.input = null;
  }
}
