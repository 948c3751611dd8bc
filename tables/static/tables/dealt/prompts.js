// What the panel under the table says, and the buttons that go with it.
import { $, button, el, fill, say } from "../dom.js";
import { ownPage } from "./own-page.js";
import { face, spoken } from "./pieces.js";

export function drawPrompt(view, screen, actions) {
  const { settled, lesson } = screen;
  const [text, controls] = lesson?.holds ? held(view, screen, actions) : prompt(view, screen, actions);
  fill($("lesson"), lesson, () => [lesson?.text]);
  fill($("prompt"), [text, settled && view.turn], () => [text]);
  fill($("controls"), [text, settled && view.turn, lesson, screen.following], () => [
    controls?.(),
    lesson && button("button small aside", gettext("Skip the guide"), actions.skipGuide),
  ]);
  const over = settled && !lesson?.holds && ["finished", "void"].includes(view.status);
  const counting = over ? "" : view.counting;
  fill($("counting"), counting, () => [counting]);
  const details = settled && !over && (!lesson?.holds || lesson.name === "per_card") ? view.round?.result?.text : "";
  const ending = over && view.status === "finished" ? [view.round?.result?.text, view.last_deal].filter(Boolean).join("\n") : "";
  fill($("payments"), details || ending, () => [details || ending]);
  const moves = view.seats.flatMap(({ name, moved_in: rounds }) =>
    rounds.slice(-3).map((round) => say(gettext("The seat of %(name)s moved to another device in round %(round)s."), { name, round })),
  );
  const notices = [...view.leaving, ...moves];
  fill($("notices"), notices, () => notices.map((notice) => el("p.notice.warning", {}, notice)));
  const { commitment, result } = view.round ?? {};
  $("commitment").textContent = !commitment
    ? ""
    : say(gettext("Commitment to this deal: %(commitment)s"), { commitment }) +
      (settled && result ? " " + say(gettext("Salt: %(salt)s"), result) : "");
}

const held = (_view, { lesson }, actions) => ["", () => [button("button primary", gettext("Got it"), () => actions.gotIt(lesson.name))]];

function prompt(view, { settled, following, onlyBots }, actions) {
  const { round } = view;
  if (view.status === "void") return [`${gettext("This match is void.")} ${view.counting}`, () => onwards(view)];
  if (following) {
    return [
      view.seat === null || !onlyBots ? gettext("You are watching a round that has been played.") : gettext("You are out of chips, and the bots play on."),
      () => [
        button("button", gettext("Next round"), () => actions.follow(round ? round.number + 1 : 1)),
        button("button", gettext("Skip to the end"), actions.catchUp),
      ],
    ];
  }
  if (!onlyBots && view.seats[view.seat]?.away && ["playing", "paused"].includes(view.status)) {
    const text = view.status === "paused" ? gettext("The table is paused until someone comes back.") : gettext("A bot is moving for you.");
    return [text, () => [button("button primary large", gettext("I'm back"), actions.back)]];
  }
  if (!settled) return [gettext("The run plays itself."), () => [button("button", gettext("Skip ahead"), actions.skip)]];
  if (view.status === "finished") {
    const watch = () => view.seat === null && view.rounds_played > 1 && button("button", gettext("Watch from the start"), () => actions.follow(1));
    return [`${winners(view)} ${view.counting}`, () => [onwards(view), watch()]];
  }
  if (view.status === "closed") return [gettext("The night is closed.")];
  if (view.status === "paused") return [gettext("The table is paused until someone takes their seat.")];
  const hint = () => view.hints && button("button", gettext("Hint"), actions.hint);
  switch (view.decision) {
    case "bet":
      if (view.rules.betting === "spread") {
        return [say(gettext("Share %(chips)s among the horses."), { chips: round.to_bet }), () => [spread(view, actions.move), hint()]];
      }
      return [say(gettext("Your bet: tap a horse to put %(chips)s on it."), { chips: round.to_bet }), () => [hint()]];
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
      return [gettext("The round is over."), () => [button("button primary", gettext("Next round"), () => actions.move({}))]];
  }
  const names = view.waiting_for.map((seat) => view.seats[seat].name).join(", ");
  return [names ? say(gettext("Waiting for %(names)s."), { names }) : gettext("The bots are playing.")];
}

function onwards(view) {
  const own = view.seat !== null && ownPage(view.seats[view.seat].name).get();
  return [
    own && el("a.button.primary", { href: `${own}practice/` }, view.hints ? gettext("Play again") : gettext("Practise with bots")),
    view.rounds_played > 0 && el("a.button", { href: `${$("table").dataset.page}rounds/1/` }, gettext("The replays")),
    own && el("a.button", { href: own }, gettext("Your page")),
  ];
}

function winners(view) {
  const names = view.seats.filter((_seat, number) => (view.counted_places ?? view.places)[number] === 1).map((seat) => seat.name);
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
  $("prompt").replaceChildren(hint.why);
  const card = hint.lead ?? Object.keys(hint.bet ?? {})[0];
  document.querySelector(`[data-choice="${card}"]`)?.classList.add("hinted");
}
