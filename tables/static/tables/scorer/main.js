import { correct } from "./correcting.js";
import { score } from "./scoring.js";

const table = JSON.parse(document.getElementById("scorer-data").textContent);
(table.correcting ? correct : score)(document.getElementById("scorer"), table);
