// The scorer without a browser. test_scorer_script.py runs this, and gives it cases that the engine has played.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import { outboxOf } from "../../tables/static/tables/scorer/outbox.js";
import { newRound, roundLacks, roundReport, stakedOn, tableFor } from "../../tables/static/tables/scorer/round.js";

const matches = JSON.parse(readFileSync(process.env.CASES, "utf8"));
const [{ table }] = matches[0];
let stored, sent, now, online;

Object.assign(globalThis, {
  gettext: (text) => text,
  interpolate: (text, values) => text.replace(/%\((\w+)\)s/g, (_all, name) => values[name]),
  document: { cookie: "" },
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  },
  async fetch(url, { body, headers }) {
    if (!online) throw new TypeError("Failed to fetch");
    sent.push({ url, body: JSON.parse(body), key: headers["Idempotency-Key"] });
    return { status: 201, text: async () => "{}" };
  },
});
Date.now = () => now;
beforeEach(() => ([stored, sent, now, online] = [new Map(), [], 1_000_000, true]));

const draftOf = ({ table, taps }) => newRound(table, table.round, taps);
const reportOf = (round) => ({ ...roundReport(round.table, draftOf(round)), draft: draftOf(round) });

test("the chips shown on each horse, and what is sent, are the engine's", () => {
  for (const round of matches.flat()) {
    const draft = draftOf(round);
    const seen = tableFor(round.table, draft);
    assert.ok(!roundLacks(seen, draft, false));
    assert.deepEqual(Object.fromEntries(seen.horses.map(({ card }) => [card, stakedOn(seen, draft, card)])), round.staked);
    assert.deepEqual(roundReport(seen, draft).body, round.body);
  }
});

test("a round can't be saved while a bet that the engine needs is missing", () => {
  const asked = matches.flat().filter(({ table, staked }) => table.betting !== "every_horse" && Object.values(staked).some(Boolean));
  assert.ok(asked.length > 10);
  for (const { table, taps } of asked) assert.match(roundLacks(table, newRound(table, table.round, { ...taps, bets: undefined }), false), /bet/);
});

test("an offline phone lets people come and go at the round that it was told of", () => {
  const waiting = [{ kind: "leave", seat: 0, after: 2 }, { kind: "join", name: "Late", after: 3 }];
  const playing = (number) => tableFor({ ...table, waiting }, { number }).seats.filter((seat) => seat.chips).length;
  assert.deepEqual([2, 3, 4].map((number) => playing(number) - table.seats.length), [0, -1, 0]);
});

test("rounds saved offline outlive a reload, and go in order, each saying how long it has waited", async () => {
  for (const rounds of matches) {
    [sent, online] = [[], false];
    for (const round of rounds) {
      const outbox = outboxOf(table);
      outbox.add(reportOf(round));
      assert.equal((await outbox.send(outbox.due(table))).status, 0);
      now += 60_000;
    }
    online = true;
    const outbox = outboxOf(table);
    for (let report; (report = outbox.due(table)); outbox.remove(report)) await outbox.send(report);
    const expected = rounds.map(({ body }, at) => [`${table.api}rounds/${at + 1}/?waited=${(rounds.length - at) * 60_000}`, body]);
    assert.deepEqual(sent.map(({ url, body }) => [url, body]), expected);
    assert.equal(new Set(sent.map(({ key }) => key)).size, rounds.length);
    assert.equal(stored.size, 0);
  }
});

test("a round that goes at once has not waited, and a mended one keeps its key", async () => {
  const outbox = outboxOf(table);
  for (let times = 0; times < 2; times++) {
    outbox.add(reportOf(matches[0][0]));
    await outbox.send(outbox.due(table));
    outbox.update(outbox.due(table), { refusal: "No.", wrong: true, version: table.version });
    assert.equal(outbox.due(table), undefined);
    now += 60_000;
  }
  assert.deepEqual(sent.map(({ url }) => url), Array(2).fill(`${table.api}rounds/1/`));
  assert.equal(sent[0].key, sent[1].key);
});

test("a round that is undone offline and saved again was still played when it was first saved", async () => {
  const outbox = outboxOf(table);
  const report = reportOf(matches[0][0]);
  outbox.add({ ...report, draft: { ...report.draft, savedAt: now - 5000 } });
  await outbox.send(outbox.due(table));
  assert.match(sent[0].url, /waited=5000$/);
});

test("a kept round stays until the organiser has decided, and goes again when the match comes round to it", () => {
  const outbox = outboxOf(table);
  outbox.add(reportOf(matches[0][1]));
  outbox.update(outbox.due(table), { refusal: "Not yet.", kept: 7, version: 5 });
  outbox.forgetDecided({ version: 4, kept: [] });
  outbox.forgetDecided({ version: 6, kept: [7] });
  assert.deepEqual([1, 2].map((round) => outbox.due({ ...table, version: 6, round })?.kept), [undefined, 7]);
  outbox.forgetDecided({ version: 7, kept: [] });
  assert.deepEqual(outbox.all(), []);
});
