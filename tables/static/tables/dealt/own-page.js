// A seat's link may be passed around, so it never reveals a personal link. This browser remembers one that it opened.
import { keptText } from "../storage.js";

export const ownPage = (name) => keptText(`own page of ${name}`);

const here = document.querySelector("[data-own-page]")?.dataset;
if (here) ownPage(here.name).set(here.ownPage);
