// On a slow network the console shows before console.js has arrived, and a form that is that script's to send would
// lead to a bare answer. So what is pressed meanwhile waits. This is no module, since those run after the page shows.
{
  const held = new Set();

  const hold = (event) => {
    const pressed = event.type === "click" ? event.target.closest("button") : event.target;
    if (!pressed?.matches("[data-answer]") && !pressed?.form?.dataset.answer) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held.add(pressed);
  };

  for (const type of ["click", "submit"]) document.addEventListener(type, hold, true);

  document.addEventListener("DOMContentLoaded", () => {
    for (const type of ["click", "submit"]) document.removeEventListener(type, hold, true);
    for (const pressed of held) {
      if (pressed.matches("button")) pressed.click();
      else pressed.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
    }
  });
}
