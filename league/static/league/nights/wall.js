// The wall never scrolls: it takes the number of columns that lets its type be largest.

import { whenDrawn } from "./live.js";

const MOST_COLUMNS = 8;

function fit() {
  const board = document.getElementById("board");
  const lay = (columns, size) => {
    board.style.setProperty("--columns", columns);
    board.style.setProperty("--rows", Math.ceil(board.children.length / columns));
    board.style.fontSize = `${size}px`;
  };
  const overflows = (each) => each.scrollWidth > each.clientWidth + 1;
  const fits = () => board.scrollHeight <= board.clientHeight && ![board, ...board.querySelectorAll("p, h2")].some(overflows);
  let best = { columns: MOST_COLUMNS, size: 8 };
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    let tooLarge = Math.ceil(innerHeight / 12);
    while (tooLarge - best.size > 1) {
      const size = Math.floor((best.size + tooLarge) / 2);
      lay(columns, size);
      if (fits()) best = { columns, size };
      else tooLarge = size;
    }
  }
  lay(best.columns, best.size);
}

whenDrawn(() => {
  fit();
  // The font for an Armenian name is fetched only once the name is drawn.
  if (document.fonts.status === "loading") document.fonts.ready.then(fit);
});
document.addEventListener("htmx:afterSettle", fit); // settling puts back the attributes that the server sent
addEventListener("resize", fit);
document.getElementById("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
