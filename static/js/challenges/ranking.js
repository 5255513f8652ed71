// A challenge's view as lines of text. No DOM.

import { _, ngettext } from "../lib/i18n.js";
import { duration } from "./calendar.js";

/** @param {number} n */
function rowsText(n) {
  return ngettext("%(n)s row", "%(n)s rows", n);
}

/** @param {{match: string, name: string}} attempt */
function named({ match, name }) {
  return { match, name: name || _("Someone") };
}

/** Those who broke the code, those who are still at it, and then the rest.
 * @param {ChallengeView} view @returns {Line[]} */
export function attemptLines({ results, unfinished, closed }) {
  const finished = results.map((result, index) => ({
    ...named(result),
    place: result.solved ? String(index + 1) : "✕",
    figures: result.solved ? `${rowsText(result.rows)} · ${duration(result.seconds)}` : _("not solved"),
    keys: result.keys,
    solved: result.solved,
  }));
  const others = unfinished.map((attempt) => ({
    ...named(attempt),
    place: closed ? "–" : "…",
    figures: closed ? _("unfinished") : _("playing"),
    keys: attempt.keys,
    solved: false,
  }));
  return [...finished.filter(({ solved }) => solved), ...others, ...finished.filter(({ solved }) => !solved)];
}

/** @param {ChallengeView} view @returns {Line[]} */
export function totalLines({ totals, number }) {
  return totals.map((total, index) => ({
    ...named(total),
    place: total.solved ? String(index + 1) : "–",
    figures: [`${total.solved}/${number}`, rowsText(total.rows), duration(total.seconds)].join(" · "),
    keys: [],
    solved: total.solved > 0,
  }));
}

/** @param {ChallengeView} view */
export function tally({ results, unfinished }) {
  const all = results.length + unfinished.length;
  return all ? _("Finished: %(done)s of %(all)s", { done: results.length, all }) : _("Nobody has played yet");
}
