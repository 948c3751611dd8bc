// The order of the guide's lessons, without a browser. test_teaching.py runs this.

import assert from "node:assert/strict";
import { test } from "node:test";

import { guideFor } from "../../../tables/static/tables/dealt/guide.js";

globalThis.localStorage = { getItem: () => null, setItem() {} };

test("a first card that nobody can follow has the run explained before the stop", () => {
  const guide = guideFor("", Object.fromEntries(["first_lead", "run", "stop", "again"].map((name) => [name, name])));
  const round = { number: 1, order: [0, 1, 2], cards_left: [13, 12, 13], plays: [{ seat: 1, card: "5C", stop: "dummy" }] };
  const view = { round, rules: {}, seat: 0, seats: [{}, {}, {}] };
  const told = [];
  for (let due = guide.due(view, 1); due; due = guide.due(view, 1)) {
    told.push(due.name);
    guide.note(due.name);
  }
  assert.deepEqual(told, ["first_lead", "run", "stop", "again"]);
});
