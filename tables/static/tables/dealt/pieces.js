// Cards, chips and sentences. Text only ever goes in as text.
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const $ = (id) => document.getElementById(id);
export const say = (sentence, values) => interpolate(sentence, values, true);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

export function button(className, label, action) {
  const made = element("button", className, label);
  made.addEventListener("click", action);
  return made;
}

export function spoken(card) {
  const ranks = { T: "10", J: gettext("jack"), Q: gettext("queen"), K: gettext("king"), A: gettext("ace") };
  const suits = { C: gettext("clubs"), D: gettext("diamonds"), H: gettext("hearts"), S: gettext("spades") };
  return say(gettext("%(rank)s of %(suit)s"), { rank: ranks[card[0]] ?? card[0], suit: suits[card[1]] });
}

export function face(card, className = "") {
  const colour = "DH".includes(card[1]) ? "red" : "black";
  const rank = element("b", "", card[0].replace("T", "10"));
  const made = element("span", `card ${colour} ${className}`, rank, element("i", "", SYMBOLS[card[1]]));
  return labelled(made, spoken(card));
}

export function chips(count) {
  const label = say(ngettext("%(count)s chip", "%(count)s chips", count), { count });
  return labelled(element("span", count ? "chip" : "chip none", count), label);
}

export function labelled(made, label) {
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", label);
  return made;
}

// Replace an element's children only when `key` changes, so that a redraw takes nobody's focus or half-typed bet.
export function fill(target, key, children) {
  const text = JSON.stringify(key);
  if (target.drawn === text) return;
  target.drawn = text;
  target.replaceChildren(...children().filter(Boolean));
}
