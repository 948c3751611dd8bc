// Each kind of entry has a form: how to start it, draw it, say what it lacks, and turn it into a report.

import { countsLack, countsReport, countsView, newCounts } from "./counts.js";
import { newRound, roundLacks, roundReport, roundView } from "./round.js";

const round = { start: newRound, view: roundView, lacks: roundLacks, report: roundReport };

export const FORMS = {
  round,
  deal_off: round,
  final_counts: { start: newCounts, view: countsView, lacks: countsLack, report: countsReport },
};
