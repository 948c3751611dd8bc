// What the panel under the table says, and the buttons that go with it.
import { $, button, el, fill, say } from "../dom.js";
import { face, spoken } from "./pieces.js";

export function drawPrompt(view, settled, actions) {
  const [text, controls] = prompt(view, settled, actions);
  fill($("prompt"), text, () => [text]);
  fill($("controls"), [text, settled && view.turn], controls ?? (() => []));
  const moves = view.seats.flatMap(({ name, moved_in: rounds }) =>
    rounds.slice(-3).map((round) => say(gettext("The seat of %(name)s moved to another device in round %(round)s."), { name, round })),
  );
  fill($("notices"), moves, () => moves.map((notice) => el("p.notice.warning", {}, notice)));
  const { commitment, result } = view.round ?? {};
  $("commitment").textContent = !commitment
    ? ""
    : say(gettext("Commitment to this deal: %(commitment)s"), { commitment }) +
      (settled && result ? " " + say(gettext("Salt: %(salt)s"), result) : "");
}

function prompt(view, settled, actions) {
  const { round } = view;
  const result = round?.result?.text ?? "";
  if (view.status === "void") return [gettext("This match is void.")];
  if (view.seats[view.seat]?.away && ["playing", "paused"].includes(view.status)) {
    const text = view.status === "paused" ? gettext("The table is paused until someone comes back.") : gettext("A bot is moving for you.");
    return [text, () => [button("button primary large", gettext("I'm back"), actions.back)]];
  }
  if (!settled) return [gettext("The run plays itself."), () => [button("button", gettext("Skip ahead"), actions.skip)]];
  if (view.status === "finished") return [[result, view.last_deal, winners(view)].filter(Boolean).join(" ")];
  if (view.status === "closed") return [gettext("The night is closed.")];
  if (view.status === "paused") return [gettext("The table is paused until someone takes their seat.")];
  const hint = () => view.hints && button("button", gettext("Hint"), actions.hint);
  switch (view.decision) {
    case "bet":
      if (view.rules.betting === "spread") {
        return [say(gettext("Share %(chips)s among the horses."), { chips: round.to_bet }), () => [spread(view, actions.move)]];
      }
      return [say(gettext("Your bet: tap a horse to put %(chips)s on it."), { chips: round.to_bet })];
    case "swap":
      return [
        gettext("You dealt. Keep this hand, or swap it for the unseen dummy?"),
        () => [
          button("button primary", gettext("Keep"), () => actions.move({ swap: false })),
          button("button", gettext("Swap"), () => actions.move({ swap: true })),
          hint(),
        ],
      ];
    case "lead":
      return [gettext("Your lead: tap a raised card."), () => [hint()]];
    case "next":
      return [result, () => [button("button primary", gettext("Next round"), () => actions.move({}))]];
  }
  const names = view.waiting_for.map((seat) => view.seats[seat].name).join(", ");
  return [`${result} ${names ? say(gettext("Waiting for %(names)s."), { names }) : gettext("The bots are playing.")}`];
}

function winners(view) {
  const names = view.seats.filter((_seat, number) => view.places[number] === 1).map((seat) => seat.name);
  const sentence = ngettext("The match is over: %(names)s wins.", "The match is over: %(names)s share first place.", names.length);
  return say(sentence, { names: names.join(", ") });
}

function spread(view, move) {
  const form = el("form.spread-bet", {});
  for (const horse of view.rules.horses) {
    const input = el("input", { type: "number", name: horse, min: 0, max: view.round.to_bet, placeholder: 0 });
    input.setAttribute("aria-label", say(gettext("Chips on the %(card)s"), { card: spoken(horse) }));
    form.append(el("div", {}, face(horse, "small"), input));
  }
  form.append(el("button.button.primary", {}, gettext("Bet")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    move({ bet: Object.fromEntries([...new FormData(form)].map(([horse, count]) => [horse, Number(count)])) });
  });
  return form;
}

export function showHint(hint) {
  const advice = hint.lead
    ? say(gettext("The strong bot would lead the %(card)s."), { card: spoken(hint.lead) })
    : hint.swap ? gettext("The strong bot would swap.") : gettext("The strong bot would keep this hand.");
  $("prompt").replaceChildren(advice);
  document.querySelector(`#hand [data-choice="${hint.lead}"]`)?.classList.add("hinted");
}
