// The guided round: which of the server's lessons is due, given what is on the screen.
import { last } from "../dom.js";
import { kept } from "../storage.js";

const WITH_A_MOVE = ["bet", "lead"]; // these stand beside the choice; any other holds the cards until it is read

function moments(view, shown) {
  const { round, rules } = view;
  const played = round.plays.slice(0, shown);
  const card = last(played);
  const settled = shown === round.plays.length;
  const over = settled && round.result;
  const stopped = card?.stop && card.stop !== "out";
  const dealt = round.cards_left.some(Boolean);
  return {
    horses: rules.bet,
    ante: round.centre,
    raised: round.number > rules.raise_every,
    stakes: true,
    doubles: true,
    broke: round.order.length < view.seats.length,
    bet: view.decision === "bet",
    deal: dealt,
    swap: dealt,
    first_lead: shown === 1 || (!shown && settled && view.decision === "lead"),
    run: shown > 1 || stopped, // a stop makes no sense until a run has been explained
    claim: card?.won,
    stop: stopped,
    again: stopped,
    lead: settled && view.decision === "lead",
    out: over,
    per_card: over,
    carry: over && view.status === "playing" && Object.values(view.pots).some(Boolean),
  };
}

export function guideFor(api, lessons) {
  const store = kept(`${api}guide`);
  const read = new Set(store.get());
  const note = (...names) => {
    names.forEach((name) => read.add(name));
    store.set([...read]);
  };
  return {
    get fresh() {
      return Boolean(Object.keys(lessons).length) && !read.size;
    },
    note,
    skip: () => note(...Object.keys(lessons)),
    due(view, shown) {
      if (!view.round || view.seats[view.seat]?.away) return null;
      const [name] = Object.entries(moments(view, shown)).find(([each, now]) => now && lessons[each] && !read.has(each)) ?? [];
      return name ? { name, text: lessons[name], holds: !WITH_A_MOVE.includes(name) } : null;
    },
  };
}
