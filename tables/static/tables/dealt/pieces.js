// Cards and chips that a screen reader can name.
import { cardFace, chip, say } from "../dom.js";

export function spoken(card) {
  const ranks = { T: "10", J: gettext("jack"), Q: gettext("queen"), K: gettext("king"), A: gettext("ace") };
  const suits = { C: gettext("clubs"), D: gettext("diamonds"), H: gettext("hearts"), S: gettext("spades") };
  return say(gettext("%(rank)s of %(suit)s"), { rank: ranks[card[0]] ?? card[0], suit: suits[card[1]] });
}

export const face = (card, classes) => labelled(cardFace(card, classes), spoken(card));
export const chips = (count) => labelled(chip(count), say(ngettext("%(count)s chip", "%(count)s chips", count), { count }));

export function labelled(made, label) {
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", label);
  return made;
}
