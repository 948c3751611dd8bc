// What final chips add up to, in words. `engine/counting.py` judges the same figures.

import { say } from "./dom.js";

/** An answer to odd chips is "keep" or "horses" and then this, so that it holds only for the sum that was asked about. */
export const sumsOf = ({ counted, total }) => `${counted}/${total}`;

/** Returns {look, text}. The look is "right", "odd" if it must be asked about, or "". With `pots`, they are counted too. */
export function tally({ counted, total, complete, pots, answer, mostLeft }) {
  const gap = Math.abs(total - counted);
  const told = (look, sentence) => ({ look, text: say(sentence, { counted, total, gap }) });
  const answered = (how) => answer === `${how} ${sumsOf({ counted, total })}`;
  if (!complete) return told("", gettext("%(counted)s so far"));
  if (!gap) return told("right", gettext("%(counted)s of %(total)s ✓"));
  if (answered("keep")) return told("", gettext("%(counted)s of %(total)s, kept as written"));
  if (counted > total) return told("odd", gettext("%(counted)s of %(total)s: %(gap)s too many"));
  if (pots) return told("odd", gettext("%(counted)s of %(total)s: %(gap)s to go"));
  const unlikely = gap > mostLeft * total && !answered("horses");
  return told(unlikely ? "odd" : "right", gettext("%(counted)s of %(total)s: %(gap)s left on the horses"));
}
