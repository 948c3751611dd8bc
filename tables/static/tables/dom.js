// Building elements. Children go in as text, never as HTML, so a name can't become markup.

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const $ = (id) => document.getElementById(id);

/** `tag` may carry classes, as in "button.primary". */
export function el(tag, properties, ...children) {
  const [name, ...classes] = tag.split(/[. ]/);
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("aria-") || !(key in element)) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...present(children));
  return element;
}

/** Replace what `parent` holds, and give the focus back to the element with the same id. */
export function redraw(parent, ...children) {
  const focused = document.activeElement?.id;
  parent.replaceChildren(...present(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** As `redraw`, but only when `key` changes, so that it takes nobody's focus or half-typed number. */
export function fill(parent, key, children) {
  const text = JSON.stringify(key);
  if (parent.drawn === text) return;
  parent.drawn = text;
  parent.replaceChildren(...present(children()));
}

export const button = (classes, label, onclick) => el(`button.${classes}`, { type: "button", onclick }, label);
export const last = (list) => list[list.length - 1]; // iOS 15 has no `at`
export const say = (message, values) => interpolate(message, values, true);
export const rank = (card) => card[0].replace("T", "10");
export const face = (card) => rank(card) + SUITS[card[1]];
export const colour = (card) => ("DH".includes(card[1]) ? "red" : "black");
export const cardFace = (card, classes = "") => el(`span.card.${colour(card)}.${classes}`, {}, el("b", {}, rank(card)), el("i", {}, SUITS[card[1]]));
export const chip = (count) => el(`span.chip.${count ? "" : "none"}`, {}, String(count));

const present = (children) => children.flat(Infinity).filter(Boolean);
