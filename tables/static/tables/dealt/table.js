// The card table: polls the seat's view, shows new cards one at a time, and posts this person's moves.
import { $, say } from "../dom.js";
import { drawFelt, rewind } from "./felt.js";
import { guideFor } from "./guide.js";
import { drawPrompt, showHint } from "./prompts.js";
import { seatAt } from "./seat.js";

const QUICK_POLL = 200; // milliseconds, while someone else is to move
const SLOW_POLL = 1000;
const LOOK_AT_RESULT = 7000;
const WARN_AT = 15; // seconds left
const STILL_READING = 2000;

const { api, page, cardMs, stopMs, seated, taken } = $("table").dataset;
const seat = seatAt(api);
const guide = guideFor(api, JSON.parse($("lessons").textContent));
let live = null; // the latest view
let view = null; // the one on the screen: an earlier round's, while `following` bots that play faster than anyone reads
let following = false;
let shown = 0; // how many of the round's cards are on the screen
let pause = null; // the timer that holds the last card shown
let nextRound = null;
let deadline = null;
let sending = false;
let polling = null;
let fetching = 0; // counts requests for an earlier round, so that an overtaken answer is dropped
let justSat = false;
let asked = ""; // the choice that was last brought into view

const settled = () => shown === (view.round?.plays.length ?? 0);
const lesson = () => (following ? null : guide.due(view, shown));
const onlyBots = ({ seats, chips }) => seats.every((each, number) => each.bot || !chips[number]);

const actions = {
  move(choice) {
    if (lesson()) guide.note(lesson().name);
    return send("POST", "moves/", { turn: view.turn, ...choice });
  },
  back: () => send("PUT", "away/", { away: false }),
  skip() {
    shown = view.round.plays.length;
    draw();
  },
  async hint() {
    const { status, data } = await seat.ask("GET", "hint/");
    if (status !== 200 || data.turn !== view?.turn) return;
    if (lesson()) guide.note(lesson().name);
    draw();
    showHint(data);
    $("after-panel").scrollIntoView({ block: "nearest" });
  },
  gotIt(name) {
    guide.note(name);
    carryOn();
  },
  skipGuide() {
    guide.skip();
    carryOn();
  },
  follow,
  catchUp() {
    fetching += 1;
    following = false;
    show(live, true);
  },
};

async function send(method, path, body) {
  if (sending) return;
  sending = true;
  const answer = await seat.ask(method, path, body);
  sending = false;
  if (answer.status === 200) receive(answer.data);
  trouble(answer.status === 400 ? answer.data.detail : answer.status ? "" : gettext("That didn't get through. Try again."));
  pollIn(QUICK_POLL / 2);
}

function receive(fresh) {
  if (live && fresh.version <= live.version) return;
  live = fresh;
  deadline = live.seconds_left === null ? null : Date.now() + live.seconds_left * 1000;
  // After a reload there is nothing to catch up on.
  if (!view) return show(live, !justSat && !guide.fresh);
  if (live.status === "void") return actions.catchUp();
  if (following) return;
  const number = view.round?.number ?? view.rounds_played + 1;
  if (!onlyBots(live) || !(live.round?.number > number)) return show(live);
  follow(view.round?.result && settled() ? number + 1 : number);
}

async function follow(number) {
  const mine = (fetching += 1);
  clearTimeout(nextRound);
  following = number <= live.rounds_played && number !== live.round?.number;
  if (!following) return show(live);
  const { status, data } = await seat.ask("GET", `?round=${number}`);
  if (mine !== fetching || !live) return;
  if (status === 200) show(data);
  else nextRound = setTimeout(() => follow(number), SLOW_POLL);
}

// A new deal is shown from its start.
function show(next, all = false) {
  if (all) shown = next.round?.plays.length ?? 0;
  else if (next.round?.commitment !== view?.round?.commitment) shown = 0;
  if (!next.turn || next.turn !== view?.turn) clearTimeout(nextRound), (nextRound = null);
  view = next;
  $("table").hidden = false;
  carryOn();
}

function carryOn() {
  if (pause) draw();
  else showNextCard();
}

function showNextCard() {
  pause = null;
  const play = !lesson()?.holds && view.round?.plays[shown];
  if (play) {
    shown += 1;
    pause = setTimeout(showNextCard, Number(cardMs) + (play.stop ? Number(stopMs) : 0));
  }
  draw();
}

function draw() {
  const focused = document.activeElement;
  const due = lesson();
  const offer = settled() && !due?.holds ? view.decision : null;
  drawFelt(view, rewind(view, shown, settled()), settled(), offer, actions.move);
  drawPrompt(view, { settled: settled(), lesson: due, following, onlyBots: onlyBots(view) }, actions);
  const round = { number: view.round?.number ?? view.rounds_played, rounds: view.rules.rounds };
  const title = round.rounds ? gettext("Round %(number)s of %(rounds)s") : gettext("Round %(number)s");
  $("round-number").textContent = round.number ? say(title, round) : "";
  const seen = view.rounds_played - (view.round?.result && !settled() ? 1 : 0);
  $("replay").hidden = !seen;
  $("replay").href = `${page}rounds/${seen}/`;
  $("leave").hidden = view.status !== "playing" || view.seat === null || view.alone || onlyBots(view) || view.seats[view.seat].away;
  // Going on counts as a move, so it is never made for someone who has made none.
  const goesOnUnasked = offer === "next" && !view.alone && view.seats[view.seat].took_part;
  if (goesOnUnasked || (following && settled() && view.round?.result)) nextRound ??= setTimeout(goOn, LOOK_AT_RESULT);
  keepFocus(focused, offer || due);
  if (offer && asked !== view.turn) {
    asked = view.turn;
    $(offer === "bet" ? "horses" : "after-panel").scrollIntoView({ block: "nearest" });
  }
}

// Someone playing by keyboard lands on the next thing to choose, and never falls back to the top of the page.
function keepFocus(focused, offer) {
  if (focused.isConnected && focused !== $("prompt") && !focused.closest("[hidden]")) return;
  const choice = offer && document.querySelector("[data-choice], #controls :is(input, button)");
  (choice || $("prompt")).focus({ preventScroll: true });
}

function goOn() {
  if (document.hidden) nextRound = setTimeout(goOn, SLOW_POLL);
  else if (following) follow(view.round.number + 1);
  else if (view?.decision === "next") actions.move({});
}

function pollIn(delay) {
  clearTimeout(polling);
  polling = setTimeout(poll, delay);
}

async function poll() {
  const { status, data } = await seat.ask("GET", live ? `?since=${live.version}` : "");
  if (status === 403) return standUp(live || taken !== undefined ? "elsewhere" : "welcome");
  if (status === 404) return replaced();
  const reached = status === 200 || status === 204;
  if (!reached || $("trouble").dataset.offline) trouble(reached ? "" : gettext("No connection. Still trying…"), !reached);
  if (status === 200) receive(data);
  const eager = reached && live?.status === "playing" && !live.decision && !following && !document.hidden;
  pollIn(eager ? QUICK_POLL : SLOW_POLL);
}

function trouble(text, offline = false) {
  if ($("trouble").textContent !== text) $("trouble").textContent = text;
  $("trouble").hidden = !text;
  $("trouble").dataset.offline = offline ? "yes" : "";
}

// Clears the table away, and shows that panel instead.
function standUp(panel) {
  clearTimeout(pause);
  clearTimeout(nextRound);
  live = view = pause = nextRound = null;
  following = false;
  trouble("");
  for (const id of ["table", "welcome", "elsewhere"]) $(id).hidden = id !== panel;
}

function replaced() {
  standUp(null);
  trouble(gettext("This link has been replaced. Ask for the new one."));
}

async function sitDown(moveHere) {
  standUp(null);
  let status;
  while (![200, 400, 404, 409].includes((status = await seat.claim(moveHere)))) {
    trouble(gettext("No connection. Still trying…"), true);
    await new Promise((resolve) => setTimeout(resolve, SLOW_POLL));
  }
  justSat = !moveHere;
  if (status === 200) return poll();
  if (status === 404) return replaced();
  standUp("elsewhere");
  if (moveHere) trouble(gettext("This seat has changed device too often. Ask the organiser for a new link."));
}

$("sit-down").addEventListener("click", () => sitDown(false));
$("move-here").addEventListener("click", () => sitDown(true));
$("leave").addEventListener("click", () => send("PUT", "away/", { away: true }));
setInterval(() => {
  const seconds = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  $("clock").hidden = !deadline || !view?.decision || view.decision === "next" || seconds > WARN_AT || Boolean(lesson());
  $("clock").textContent = say(gettext("%(seconds)s s left"), { seconds });
}, 500);
// Sitting down again starts a person's time afresh, so it never runs out while they have the guide in front of them.
setInterval(() => {
  if (live?.decision && deadline && lesson() && !document.hidden) seat.claim(false);
}, STILL_READING);

// Loading the page claims nothing, since a chat app may load a link that nobody has tapped.
if (seated !== undefined && !seat.hasAsked) standUp(taken === undefined ? "welcome" : "elsewhere");
else await poll();
if (view?.seats[view.seat]?.away && ["playing", "paused"].includes(view.status)) actions.back(); // to reload is to return
