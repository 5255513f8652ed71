// The row being built: a code, a guess or keys. It lives in storage, so a reload keeps it.

import { same } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { coloursOf, OPEN, openRow } from "../lib/pegs.js";
import { changed, keep, kept } from "./session.js";

export const BLACK = 0;
export const WHITE = 1;

/** @typedef {{round: number, row: number, pegs: Peg[], cursor: number}} Saved */

export class Draft {
  /** @param {"code" | "guess" | "keys"} task @param {Round} round @param {Rules} rules */
  constructor(task, round, rules) {
    this.task = task;
    this.round = round;
    this.rules = rules;
    this.row = { code: 0, guess: round.rows.length + 1, keys: round.rows.length }[task];
    const saved = kept(`draft-${task}`, /** @type {Saved | null} */ (null));
    const current = saved && this.#stillWanted(saved) ? saved : { pegs: openRow(rules), cursor: 0 };
    this.pegs = current.pegs;
    /** The selected hole; one past the last when the row is full and none is selected. */
    this.cursor = current.cursor;
  }

  /** @param {Scene} scene */
  static of({ task, round, view }) {
    return round && task !== "watch" && task !== "end" ? new Draft(task, round, view.rules) : null;
  }

  /** A guess is spent once it stands on the board. One that another device overtook is kept.
   * @param {Saved} saved */
  #stillWanted(saved) {
    if (saved.round !== this.round.number) return false;
    if (this.task !== "guess") return saved.row === this.row;
    return !same(this.round.rows[saved.row - 1]?.pegs, saved.pegs);
  }

  /** What the palette offers. @returns {Peg[]} */
  get choices() {
    if (this.task === "keys") return [BLACK, WHITE];
    const holes = this.rules.blanks || (this.task === "guess" && this.rules.partial_rows);
    return [...coloursOf(this.rules), ...(holes ? [null] : [])];
  }

  get full() {
    return this.cursor === this.pegs.length;
  }

  /** @param {Peg} peg */
  count(peg) {
    return this.pegs.filter((placed) => placed === peg).length;
  }

  /** Fill the selected hole, and select the next open one. @param {Peg} peg */
  place(peg) {
    this.pegs[this.cursor] = peg;
    const ahead = this.pegs.indexOf(OPEN, this.cursor);
    this.fill(this.pegs, ahead < 0 ? undefined : ahead);
  }

  /** @param {Peg[]} pegs @param {number} [cursor] */
  fill(pegs, cursor = pegs.includes(OPEN) ? pegs.indexOf(OPEN) : pegs.length) {
    Object.assign(this, { pegs: [...pegs], cursor });
    keep(`draft-${this.task}`, { round: this.round.number, row: this.row, pegs, cursor });
    changed();
  }

  /** @param {number} hole */
  select(hole) {
    this.fill(this.pegs, Math.max(0, Math.min(hole, this.pegs.length - 1)));
  }

  /** @param {number} hole */
  remove(hole) {
    this.pegs[hole] = OPEN;
    this.select(hole);
  }

  /** Remove the selected peg, or else the nearest one before it. */
  backspace() {
    const filled = this.pegs.flatMap((peg, hole) => (peg === OPEN ? [] : [hole]));
    const hole = filled.filter((hole) => hole <= this.cursor).pop() ?? filled.pop();
    if (hole !== undefined) this.remove(hole);
  }

  /** Step the selected hole through the palette. @param {1 | -1} step */
  cycle(step) {
    const hole = Math.min(this.cursor, this.pegs.length - 1);
    const at = this.choices.indexOf(this.pegs[hole]);
    const next = at < 0 ? Math.min(step, 0) : (at + step) % this.choices.length;
    this.pegs[hole] = this.choices.at(next) ?? null;
    this.select(hole);
  }

  randomise() {
    do {
      const dice = crypto.getRandomValues(new Uint32Array(this.pegs.length));
      this.pegs = [...dice].map((die) => this.choices[die % this.choices.length]);
    } while (this.flaw());
    this.fill(this.pegs);
  }

  /** Why the row can't be sent as it is, or "". The server has the last word. */
  flaw() {
    if (this.task === "keys") return "";
    const { rules } = this;
    if (this.task === "code" && coloursOf(rules).some((peg) => this.count(peg) > rules.max_same)) {
      if (rules.max_same === 1) return _("The code can’t repeat a colour.");
      return _("Too many pegs of one colour in the code. The limit is %(limit)s.", { limit: rules.max_same });
    }
    if (this.count(null) && !rules.blanks && this.row === rules.rows) return _("The last row must be full.");
    const open = this.count(OPEN);
    if (open) return ngettext("Fill %(n)s more hole.", "Fill %(n)s more holes.", open);
    return this.count(null) === rules.pegs ? _("Place at least one coloured peg.") : "";
  }

  /** @returns {Message} */
  command() {
    const round = this.round.number;
    if (this.task === "code") return { type: "set_code", round, code: this.pegs };
    if (this.task === "guess") return { type: "guess", round, row: this.row, pegs: this.pegs };
    return { type: "keys", round, row: this.row, black: this.count(BLACK), white: this.count(WHITE) };
  }
}
