// Where a review leads: to a retry, a puzzle, or the analysis board.

import { _ } from "../../lib/i18n.js";
import { startPractice } from "../../lib/starting.js";
import { toast } from "../../lib/toast.js";
import { addressOf } from "../../position/address.js";
import { hadOneCode, missedOnlyCode } from "./rows.js";

/** @param {View} view */
function mayLeave({ you, rules, phase }) {
  const stays = you && rules.clock && phase === "playing";
  if (stays) toast(_("This match is against the clock. Try that once it is over."));
  return !stays;
}

/** @param {View} view @param {Round} round @param {RoundReview | null} review @param {number} row */
export async function practise(view, round, review, row) {
  if (!mayLeave(view)) return;
  const home = `/m/${view.id}/rounds/${round.number}`;
  const refusal = missedOnlyCode(round, review, row)
    ? await startPractice(`${home}/puzzle`, {})
    : await startPractice(`${home}/retry`, { row: String(row) }, hadOneCode(review, row) ? "&shuffled" : "");
  if (refusal) toast(refusal);
}

/** @param {View} view @param {Round} round */
export function analyse(view, round) {
  if (mayLeave(view)) location.assign(`/analysis/${addressOf(round)}`);
}
