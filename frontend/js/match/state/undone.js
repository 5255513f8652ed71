// A command that waited for the connection may be overtaken. The page has shown it as done, so it must say that it isn't.

import { _ } from "../../lib/i18n.js";

/** Commands that end the match, or ask to. @type {Command["type"][]} */
export const ENDINGS = ["resign", "call_off"];

/** The codes and rows that this player has sent. If they grow, the player is still playing. @param {View} view */
export function ownMoves({ you, shared, rounds }) {
  const own = (/** @type {Seat | null} */ seat) => shared || seat === you;
  const codes = rounds.filter(({ maker, phase }) => own(maker) && phase !== "coding");
  const rows = rounds.flatMap(({ breaker, rows }) => (own(breaker) ? rows : []));
  return codes.length + rows.length;
}

/** What didn't happen, and why. "" for a move, whose refusal shows on the board.
 * @param {Command} command @param {string} why */
export function undoneText({ type }, why) {
  /** @type {Partial<Record<Command["type"], string>>} */
  const failures = {
    resign: _("You haven’t resigned."),
    claim: _("Your claim didn’t count."),
    lapse: _("The match hasn’t lapsed."),
    call_off: _("Not called off."),
    play_on: _("Your answer didn’t count."),
    leave: _("Not cancelled."),
    give_up: _("You haven’t given up."),
    rematch: _("No rematch was offered."),
    no_rematch: _("Your answer didn’t count."),
    auto_keys: _("The keys stay as they were."),
    hand_keys: _("The keys stay as they were."),
  };
  return failures[type] ? `${failures[type]} ${why}` : "";
}

/** The server's reason, or a shorter one that fits the notice.
 * @param {Command} command @param {ErrorReply} error @param {View} view */
export function reasonFor({ type }, { code, message }, { phase, rematch }) {
  if (type === "claim" && phase === "playing") return _("Your friend is in time.");
  return code === "stale" && !rematch ? _("The match has moved on.") : message;
}
