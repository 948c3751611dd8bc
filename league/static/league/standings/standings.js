// Opens a row of the standings onto the sum behind it.
import { request } from "../../tables/http.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-sum]");
  if (!button) return;
  const row = button.closest("tr");
  const opening = button.getAttribute("aria-expanded") === "false";
  button.setAttribute("aria-expanded", opening);
  if (!opening) return row.nextElementSibling.remove();

  const cell = row.parentElement.insertRow(row.sectionRowIndex + 1).insertCell();
  cell.colSpan = [...row.cells].filter((each) => each.offsetParent).length;
  cell.className = "opened";
  const answer = await request(button.dataset.sum, { redirect: "error" });
  if (answer.status === 200) cell.innerHTML = answer.text;
  else location.assign(row.querySelector("a").href); // the player's page has the sum too, or says what is wrong
});
