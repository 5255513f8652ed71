// Buttons that lead to another page.

import { _ } from "../../lib/i18n.js";

/** @param {string} label @param {string} to @returns {Action} */
export function link(label, to) {
  return { label, intent: { do: "go", to } };
}

/** For a practice that began in a review; otherwise null. @param {{match: string, round: number}} origin */
export function backToReview({ match, round }) {
  return match && round ? link(_("Back to the review"), `/m/${match}/rounds/${round}/review/`) : null;
}
