// What a tap, a drag or a key does to the row being built, on any board.

import { OPEN, same } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { openRow } from "../../rules/legal.js";
import * as drafts from "./draft.js";

/** `hole` is the one to announce. With no `draft`, nothing changes.
 * @typedef {{draft?: Draft, hole?: number, complain?: string}} Edit */

/** @param {Draft} draft @param {Intent} intent
 * @param {{rows: Row[], random: () => number, startsOver?: boolean}} board @returns {Edit} */
export function editOf(draft, intent, { rows, random, startsOver }) {
  const { rules } = draft;
  /** @param {Draft} next */
  const moved = (next) => ({ draft: next, hole: drafts.holeInHand(next) });
  const played = rows[intent.row - 1]?.pegs.map((peg) => (draft.choices.includes(peg) ? peg : OPEN));
  switch (intent.do) {
    case "choose":
    case "copy-peg":
    case "place": {
      const peg = intent.do === "copy-peg" ? played?.[intent.from] : intent.peg;
      const hole = intent.hole ?? (draft.task === "keys" ? draft.pegs.indexOf(OPEN) : draft.cursor);
      const skips = peg === null && !rules.blanks && rules.partial_rows && draft.task === "guess";
      if (skips && hole in draft.pegs) return { draft: drafts.placed(draft, OPEN, hole), hole };
      if (!draft.choices.includes(peg)) return {};
      if (hole in draft.pegs) return { draft: drafts.placed(draft, peg, hole), hole };
      if (startsOver) return { draft: drafts.placed(drafts.filled(draft, draft.start), peg, 0), hole: 0 };
      return {
        complain: draft.task === "keys" ? _("The tray is full.") : _("The row is full. Select a hole to change it."),
      };
    }
    case "copy-row": {
      // Pinned pegs stay.
      const pegs = played?.map((peg, hole) => (draft.start[hole] === OPEN ? peg : draft.start[hole]));
      return pegs ? { draft: drafts.filled(draft, pegs) } : {};
    }
    case "swap":
      return { draft: drafts.swapped(draft, intent.from, intent.hole) };
    case "select":
      return moved(drafts.selected(draft, intent.hole));
    case "step":
      return moved(drafts.selected(draft, draft.cursor + intent.by));
    case "cycle":
      return moved(drafts.cycled(draft, intent.by));
    case "remove":
      return moved(drafts.removed(draft, intent.hole ?? drafts.holeInHand(draft)));
    case "backspace":
      return moved(drafts.backspaced(draft));
    case "clear":
      // Pinned pegs stay, unless there is nothing else to clear.
      return { draft: drafts.filled(draft, same(draft.pegs, draft.start) ? openRow(rules) : draft.start) };
    case "random":
      return { draft: drafts.randomCode(draft, random) };
    default:
      return {};
  }
}
