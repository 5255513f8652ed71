// The breaker's private marks on the palette. They never leave this browser.

import { changed, keep, kept } from "./session.js";

/** @typedef {Record<string, "out" | "certain" | undefined>} Marks */

export const notes = {
  /** While on, the palette marks colours and places none. */
  taking: false,

  toggle() {
    this.taking = !this.taking;
    changed();
  },

  /** @param {Round} round @returns {Marks} */
  of(round) {
    const saved = kept("notes", { round: 0, marks: {} });
    return saved.round === round.number ? saved.marks : {};
  },

  /** Unmarked, crossed out, certain, and round again. @param {Round} round @param {Peg} peg */
  mark(round, peg) {
    const marks = this.of(round);
    const now = marks[String(peg)];
    marks[String(peg)] = now === undefined ? "out" : now === "out" ? "certain" : undefined;
    keep("notes", { round: round.number, marks });
    changed();
  },
};
