// What every admin page of ours needs.

// Unfold would look for its own widget round each file input, and throw. It passes over one that has this mark.
for (const input of document.querySelectorAll("input[type=file]")) input.hasChangeListener = true;

// A folded menu closes as other menus do: on a click elsewhere, or on Escape.
const opened = () => [...document.querySelectorAll("details.menu[open]")];

document.addEventListener("click", ({ target }) => {
  for (const menu of opened()) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? opened() : []) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
