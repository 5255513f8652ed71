// In a timed match, a player who owes a code or a first row for too long can be claimed against.
// After a week without their move, any match can lapse.

import { isWithPerson, other } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { toMove } from "./sight.js";
import { nameOf } from "./wording.js";

const WARNING_SECONDS = { least: 10, most: 30 };

/** @param {State} state @param {View} view @param {number} now @returns {Claims} */
export function claimsIn({ timeAt, timeKnown }, view, now) {
  const { you, rules, rounds } = view;
  const warning = Math.max(WARNING_SECONDS.least, Math.min(rules.clock / 2, WARNING_SECONDS.most));
  /** @type {Claims} */
  const claims = { yours: null, theirs: null, changesIn: Infinity };
  for (const round of you && timeKnown && isWithPerson(view) ? rounds : []) {
    if (round.claim_in === null || round.unconfirmed || round.ending) continue;
    const ms = 1000 * round.claim_in + timeAt - now;
    const whose = toMove(round) === you ? "theirs" : "yours";
    const seconds = Math.max(0, Math.ceil(ms / 1000));
    if (seconds <= warning) claims[whose] = Math.min(claims[whose] ?? seconds, seconds);
    if (seconds) claims.changesIn = Math.min(claims.changesIn, ms - 1000 * Math.min(seconds - 1, Math.floor(warning)));
  }
  return claims;
}

/** @param {Sight} sight @returns {Intent | undefined} */
export function claimIntent({ claims }) {
  const ask = { question: _("Claim the win? That ends the whole match."), yes: _("Claim the win") };
  return claims.yours === 0 ? { do: "send", command: { type: "claim" }, ask } : undefined;
}

/** @returns {Intent} */
export function lapseIntent() {
  const ask = { question: _("Let this match lapse? Nobody wins, and it isn’t counted."), yes: _("Let it lapse") };
  return { do: "send", command: { type: "lapse" }, ask };
}

/** Warns the player who is slow, and offers the win to the one who waits.
 * @param {Sight} sight @param {Prompt} prompt @returns {Prompt} */
export function withClaims(sight, prompt) {
  const { view, claims, calls } = sight;
  const { main } = prompt;
  if (claims.theirs !== null && view.you) {
    const status = _("Your move, or %(name)s may claim the match!", { name: nameOf(view, other(view.you), 14) });
    const note = claims.theirs ? _("%(seconds)s s left", { seconds: claims.theirs }) : main.note;
    return { ...prompt, status, tone: "urgent", main: { ...main, note } };
  }
  if (claims.yours === null || calls.length) return prompt;
  const intent = claimIntent(sight);
  if (intent) return { ...prompt, main: { label: _("Claim the win"), intent } };
  return { ...prompt, main: { ...main, note: _("You may claim the win in %(seconds)s s", { seconds: claims.yours }) } };
}
