// A full row that an earlier one rules out, flagged before it is sent.

import { OPEN, same } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { keysFor } from "../rules/legal.js";
import { slot, withPieces } from "./slots.js";

/** @param {Scene} scene @returns {Advice | null} */
export function warningIn({ draft, round, state }) {
  if (!state.preferences.warns || !round || draft?.task !== "guess" || draft.pegs.includes(OPEN)) return null;
  const warning = objectionTo(draft.pegs, round.rows);
  const teaches = draft.row < draft.rules.rows && !round.rows.some((row) => same(row.pegs, draft.pegs));
  return warning && { ...warning, more: teaches ? _("You can still send it, to learn from its keys.") : "" };
}

/** The first of these rows that rules a guess out. @param {Peg[]} guess @param {Row[]} rows @returns {Advice | null} */
export function objectionTo(guess, rows) {
  for (const [index, { pegs, black, white }] of rows.entries()) {
    const would = keysFor(guess, pegs);
    if (black === null || white === null || (would.black === black && would.white === white)) continue;
    return { kind: "warning", words: withPieces(objectionText(index + 1), would, { black, white }), rows: [index + 1] };
  }
  return null;
}

/** With a slot for the keys that the row would have earned, and one for its own. @param {number} row */
export function objectionText(row) {
  const values = { row, would: slot(0), did: slot(1) };
  return _("If this guess were the code, row %(row)s would have earned %(would)s, not %(did)s.", values);
}
