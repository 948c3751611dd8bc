// One award at a time: a press shows its title, and the next its winners. The address keeps the step, for a reload.

import { $ as byId } from "../../tables/dom.js";

const slides = [...document.querySelectorAll(".slide")];
const lastStep = 2 * (slides.length - 1);
const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, Enter: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
let step = 0;

function show(wanted) {
  step = Math.max(0, Math.min(wanted, lastStep));
  const shown = slides[Math.ceil(step / 2)];
  for (const slide of slides) slide.hidden = slide !== shown;
  shown.classList.toggle("waiting", step % 2 === 1);
  history.replaceState(null, "", `#${step}`);
  shown.style.fontSize = "";
  for (let percent = 95; percent > 20 && shown.offsetHeight > byId("slides").clientHeight; percent -= 5) {
    shown.style.fontSize = `${percent}%`;
  }
}

document.addEventListener("keydown", (event) => {
  const pressesAControl = [" ", "Enter"].includes(event.key) && event.target.closest("a, button");
  if (!STEPS[event.key] || pressesAControl || event.altKey) return;
  event.preventDefault();
  show(step + STEPS[event.key]);
});
byId("slides").addEventListener("click", () => show(step + 1));
byId("next").addEventListener("click", () => show(step + 1));
byId("previous").addEventListener("click", () => show(step - 1));
byId("full-screen").addEventListener("click", ({ target }) => {
  target.blur();
  document.documentElement.requestFullscreen();
});
addEventListener("resize", () => show(step));
show(parseInt(location.hash.slice(1)) || 0);
document.fonts.addEventListener("loadingdone", () => show(step));
