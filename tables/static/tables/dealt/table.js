// The card table: polls the seat's view, shows new cards one at a time, and posts this person's moves.
import { $, say } from "../dom.js";
import { drawFelt, rewind } from "./felt.js";
import { drawPrompt, showHint } from "./prompts.js";
import { seatAt } from "./seat.js";

const QUICK_POLL = 200; // milliseconds, while someone else is to move
const SLOW_POLL = 1000;
const LOOK_AT_RESULT = 7000;
const WARN_AT = 15; // seconds left

const { api, page, cardMs, stopMs, seated } = $("table").dataset;
const seat = seatAt(api);
let view = null;
let shown = 0; // how many of the round's cards are on the screen
let pause = null; // the timer that holds the last card shown
let nextRound = null;
let deadline = null;
let sending = false;
let polling = null;

const settled = () => shown === (view.round?.plays.length ?? 0);

const actions = {
  move: (choice) => send("POST", "moves/", { turn: view.turn, ...choice }),
  back: () => send("PUT", "away/", { away: false }),
  skip() {
    shown = view.round.plays.length;
    draw();
  },
  async hint() {
    const { status, data } = await seat.ask("GET", "hint/");
    if (status === 200 && data.turn === view.turn) showHint(data);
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
  if (view && fresh.version <= view.version) return;
  // After a reload there is nothing to catch up on; a new deal is shown from its start.
  if (!view) shown = fresh.round?.plays.length ?? 0;
  else if (fresh.round?.commitment !== view.round?.commitment) shown = 0;
  if (fresh.turn !== view?.turn) clearTimeout(nextRound), (nextRound = null);
  view = fresh;
  deadline = view.seconds_left === null ? null : Date.now() + view.seconds_left * 1000;
  $("table").hidden = false;
  if (pause) draw();
  else showNextCard();
}

function showNextCard() {
  pause = null;
  const play = view.round?.plays[shown];
  if (play) {
    shown += 1;
    pause = setTimeout(showNextCard, Number(cardMs) + (play.stop ? Number(stopMs) : 0));
  }
  draw();
}

function draw() {
  const focused = document.activeElement;
  const offer = settled() ? view.decision : null;
  drawFelt(view, rewind(view, shown, settled()), settled(), offer, actions.move);
  drawPrompt(view, settled(), actions);
  const round = { number: view.round?.number ?? view.rounds_played, rounds: view.rules.rounds };
  const title = round.rounds ? gettext("Round %(number)s of %(rounds)s") : gettext("Round %(number)s");
  $("round-number").textContent = round.number ? say(title, round) : "";
  $("replay").hidden = !view.rounds_played;
  $("replay").href = `${page}rounds/${view.rounds_played}/`;
  $("leave").hidden = view.status !== "playing" || view.seat === null || view.seats[view.seat].away;
  if (offer === "next") nextRound ??= setTimeout(goOn, LOOK_AT_RESULT);
  keepFocus(focused, offer);
}

// Someone playing by keyboard lands on the next thing to choose, and never falls back to the top of the page.
function keepFocus(focused, offer) {
  if (focused.isConnected && focused !== $("prompt")) return;
  const choice = offer && document.querySelector("[data-choice], #controls :is(input, button)");
  (choice || $("prompt")).focus({ preventScroll: true });
}

function goOn() {
  if (document.hidden) nextRound = setTimeout(goOn, SLOW_POLL);
  else if (view.decision === "next") actions.move({});
}

function pollIn(delay) {
  clearTimeout(polling);
  polling = setTimeout(poll, delay);
}

async function poll() {
  const { status, data } = await seat.ask("GET", view ? `?since=${view.version}` : "");
  if (status === 403) return offerToMove();
  if (status === 404) return trouble(gettext("This link has been replaced. Ask for the new one."));
  const reached = status === 200 || status === 204;
  if (!reached || $("trouble").dataset.offline) trouble(reached ? "" : gettext("No connection. Still trying…"), !reached);
  if (status === 200) receive(data);
  const eager = reached && view.status === "playing" && !view.decision && !document.hidden;
  pollIn(eager ? QUICK_POLL : SLOW_POLL);
}

function trouble(text, offline = false) {
  if ($("trouble").textContent !== text) $("trouble").textContent = text;
  $("trouble").hidden = !text;
  $("trouble").dataset.offline = offline ? "yes" : "";
}

function offerToMove() {
  clearTimeout(pause);
  view = pause = null;
  $("table").hidden = true;
  $("elsewhere").hidden = false;
}

$("move-here").addEventListener("click", async () => {
  if (!(await seat.claim(true))) return trouble(gettext("That didn't get through. Try again."));
  $("elsewhere").hidden = true;
  poll();
});
$("leave").addEventListener("click", () => send("PUT", "away/", { away: true }));
setInterval(() => {
  const seconds = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  $("clock").hidden = !deadline || !view?.decision || view.decision === "next" || seconds > WARN_AT;
  $("clock").textContent = say(gettext("%(seconds)s s left"), { seconds });
}, 500);

if (seated !== undefined && !seat.claimed) await seat.claim(false);
await poll();
if (view?.seats[view.seat]?.away && ["playing", "paused"].includes(view.status)) actions.back(); // to reload is to return
