// What the pages that poll have in common: the round clock, and saying so when they lose touch.

import { PATIENCE } from "../../tables/http.js";

const offline = document.getElementById("offline");
let drawnAt = Date.now();

/** The server says how long has been played, so a reload or a wrongly set device changes nothing. */
function tick() {
  const clock = document.querySelector(".clock");
  if (!clock) return;
  const { played, minutes, paused, up } = clock.dataset;
  const elapsed = +played + (paused === undefined ? Math.floor((Date.now() - drawnAt) / 1000) : 0);
  const seconds = +minutes ? minutes * 60 - elapsed : elapsed;
  const isUp = +minutes > 0 && seconds <= 0;
  clock.classList.toggle("up", isUp);
  clock.querySelector("b").textContent = isUp ? up : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

const onPoll = (name, handle) => document.addEventListener(name, (event) => event.target.id === "live" && handle(event));

/** Run `handle` now, and whenever the live part of the page has been drawn again. */
export function whenDrawn(handle) {
  onPoll("htmx:afterSwap", handle);
  handle();
}

onPoll("htmx:configRequest", (event) => (event.detail.timeout = PATIENCE)); // silent Wi-Fi raises no error
for (const trouble of ["htmx:sendError", "htmx:timeout"]) onPoll(trouble, () => (offline.hidden = false));
onPoll("htmx:beforeOnLoad", (event) => {
  const { status, responseURL } = event.detail.xhr;
  offline.hidden = status < 500;
  // The login has run out, or the link was revoked: the page itself will say so.
  if (status === 404 || new URL(responseURL).pathname !== new URL(event.target.getAttribute("hx-get"), location).pathname) {
    event.preventDefault();
    location.reload();
  }
});
whenDrawn(() => ((drawnAt = Date.now()), tick()));
setInterval(tick, 250);
