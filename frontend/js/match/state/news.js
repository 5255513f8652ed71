// Messages for changes that are easy to miss: a request or offer has gone, or who places the keys has changed.

import { _ } from "../../lib/i18n.js";
import { deathOfSpare, escapeText } from "./maker.js";
import { nameOf, outcome } from "./wording.js";

/** The facts that `newsSince` compares. They are stored, so that changes made while the page was closed are told too.
 * @param {Sight} sight @returns {Seen} */
export function seenIn({ view, offer }) {
  const open = view.rounds.filter(({ ending }) => !ending);
  return {
    asking: view.calling_off,
    offering: offer?.by ?? null,
    agreed: view.ending === "called_off" ? "call_off" : offer?.agreed ? "rematch" : null,
    moves: open.map((round) => [round.number, round.phase, round.rows.length, round.auto_keys].join()).join(),
    byHand: open.filter((round) => !round.auto_keys).map(({ number }) => number),
    automatic: open.filter((round) => round.auto_keys).map(({ number }) => number),
  };
}

/** @param {Seen} before @param {Sight} sight @param {boolean} ownDoing @returns {string} Or "". */
export function newsSince(before, sight, ownDoing) {
  const { view } = sight;
  const { you } = view;
  const now = seenIn(sight);
  if (!you) return "";
  // The friend's request had gone when the answer arrived, which made the answer a request of its own.
  if (before.agreed === "call_off" && now.asking === you) {
    return _("Your friend’s request had ended, so the match is not called off. Now you are the one who asks.");
  }
  if (before.agreed === "rematch" && now.offering === you && !now.agreed) {
    return _("Your friend’s offer had ended, so the rematch hasn’t started. Now you are the one who offers it.");
  }
  const requestGone = before.asking && !now.asking && view.phase !== "over";
  if (requestGone && before.moves !== now.moves) return _("A move was made, so the match is not called off.");
  if (ownDoing) return "";
  // A view doesn't say who acted, and it may have been this player on another device.
  if (requestGone) return _("The match is not called off. Play on.");
  if (before.offering && !now.offering && !view.rematch) {
    return before.offering === you
      ? _("Your rematch offer was declined or withdrawn.")
      : _("The rematch is no longer on offer.");
  }
  for (const { number, maker, sealed } of view.rounds.slice(-2)) {
    if (before.byHand.includes(number) && now.automatic.includes(number)) {
      if (maker !== you || sealed) return _("The keys are automatic now.");
      return _("The keys are counted for you now. You can take them back.");
    }
    if (before.automatic.includes(number) && now.byHand.includes(number) && maker !== you) {
      return _("%(name)s places the keys again.", { name: nameOf(view, maker, 14) });
    }
  }
  return "";
}

/** What has just happened on the board that isn't the large one. @param {Sight} before @param {Sight} sight */
export function newsOfOtherBoard({ second: old }, { view, second }) {
  if (!second || second.number !== old?.number) return "";
  if (second.ending && !old.ending) return outcome(view, second);
  if (second.escaped && !old.escaped) return escapeText(view, second);
  return old.spare?.fits ? deathOfSpare(second) : "";
}
