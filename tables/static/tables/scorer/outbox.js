// What has been saved on this device and is not yet on the score sheet. A report leaves the outbox only when the
// match has taken it, the server has it for the organiser to decide on, or a person throws it away. Each names its
// round and has a key, so sending one twice, or from two phones, never makes two.
//
// A report that was refused has `refusal`. It is `wrong` if it must be mended, and has `kept` if the server has a copy.

import { ask, newKey, PATIENCE } from "../http.js";
import { kept } from "../storage.js";

export function outboxOf(table) {
  const store = kept(`${table.store}:outbox`);
  const all = () => store.get() ?? [];
  const set = (reports) => store.set(reports.length ? reports.sort((one, other) => one.draft.number - other.draft.number) : null);
  const remove = (report) => set(all().filter((each) => each.path !== report.path));
  const update = (report, more) => set(all().map((each) => (each.path === report.path ? { ...each, ...more } : each)));

  return {
    all,
    remove,
    update,
    unsent: () => all().filter((report) => !report.refusal),
    refused: () => all().filter((report) => report.refusal),

    /** A mended report keeps its key, so that the server drops its copy of the wrong one. */
    add(report) {
      const wrong = all().find((each) => each.path === report.path);
      const others = all().filter((each) => each.path !== report.path);
      const waited = others.some((each) => !each.refusal) || Boolean(report.draft.savedAt);
      const savedAt = wrong?.savedAt ?? report.draft.savedAt ?? Date.now();
      set([...others, { ...report, key: wrong?.key ?? newKey(), savedAt, addedAt: Date.now(), waited }]);
    },

    /** One that was out of step goes again when the match has come round to it. */
    due: (now) => all().find((report) =>
      !report.refusal || (report.version !== now.version && report.draft.number === now.round && now.stage !== "over" && !now.locked)),

    send(report) {
      const isLate = report.waited || Date.now() - report.addedAt > PATIENCE; // the page may have been closed meanwhile
      const waited = isLate && report.savedAt ? `?waited=${Math.max(Date.now() - report.savedAt, 0)}` : "";
      return ask("PUT", table.api + report.path + waited, report.body, report.key ? { "Idempotency-Key": report.key } : {});
    },

    /** The organiser has accepted or discarded these. */
    forgetDecided(now) {
      set(all().filter((report) => !report.kept || now.version < report.version || now.kept.includes(report.kept)));
    },
  };
}
