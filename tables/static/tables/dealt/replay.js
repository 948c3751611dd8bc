// Steps through a finished round. The page already holds every card and every sentence.
const position = document.getElementById("position");
const steps = [...document.getElementById("steps").children];

function show() {
  const now = position.valueAsNumber;
  steps.forEach((step, index) => {
    step.hidden = index !== now;
    const card = document.querySelector(`.face-up [data-card="${step.dataset.card}"]`);
    card?.classList.toggle("gone", index < now);
    card?.classList.toggle("now", index === now);
  });
}

position.addEventListener("input", show);
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    position.stepUp(Number(button.dataset.step));
    show();
  });
}
show();
