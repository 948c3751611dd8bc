// Unfold's scroll bars would call a list "scrollable content", in English. This runs before they are made.
for (const list of document.querySelectorAll("[data-simplebar]")) {
  list.dataset.simplebarAriaLabel = document.querySelector("h1")?.textContent ?? document.title;
}
