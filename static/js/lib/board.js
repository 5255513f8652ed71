// One round's board: the shield and the rows. It draws what it is given and knows no rules.

import { $, clone, element, resize, setText } from "./dom.js";
import { facts } from "./facts.js";
import { _, ngettext } from "./i18n.js";
import { drawPegs, openRow, pegNames, rowText } from "./pegs.js";

/**
 * @typedef {object} Look
 * @property {string} [label] The board's name for a screen reader.
 * @property {string} [caption] Instead of the round's number.
 * @property {boolean} [live] Show the rows still to play, and keep the current one in sight.
 * @property {{left: number, of: number} | null} [meter]
 * @property {{row: number, pegs: Peg[]} | null} [pondered] A row that is still being filled.
 * @property {boolean} [copyable]
 * @property {boolean | null} [covered] Whether the maker hides their code; null for anyone else.
 */

export class Board {
  constructor() {
    this.element = clone("board");
    this.list = $(".rows", this.element);
    this.scroller = $(".scroller", this.element);
    this.drawn = { round: 0, rows: 0 };
    new ResizeObserver(() => this.#keepInSight()).observe(this.scroller);
  }

  /** @param {Round} round @param {Rules} rules @param {Look} look */
  draw(round, rules, look) {
    if (round.number !== this.drawn.round) this.list.replaceChildren();
    sizeFor(this.element, rules);
    this.element.classList.toggle("copyable", Boolean(look.copyable));
    const caption = look.caption ?? (round.maker ? _("Round %(round)s", { round: round.number }) : _("Code"));
    setText($(".caption", this.element), caption);
    this.scroller.ariaLabel = look.label ?? caption;
    if (look.live) this.scroller.tabIndex = 0;
    this.#drawCode(round, rules, look.covered ?? null);
    this.#drawMeter(look.meter ?? null);
    const count = look.live ? rules.rows : round.rows.length;
    const current = round.rows.length - (round.phase === "keying" ? 1 : 0);
    resize(this.list, count, () => clone("row")).forEach((item, index) => {
      const pondered = !round.rows[index] && look.pondered?.row === index + 1 ? look.pondered.pegs : undefined;
      drawRow(item, round.rows[index], index + 1, rules, { copyable: look.copyable, pondered });
      item.classList.toggle("current", index === current && ["guessing", "keying"].includes(round.phase));
    });
    const moved = round.number !== this.drawn.round || round.rows.length !== this.drawn.rows;
    this.drawn = { round: round.number, rows: round.rows.length };
    if (moved) this.#keepInSight();
  }

  /** @param {Round} round @param {Rules} rules @param {boolean | null} covered */
  #drawCode(round, rules, covered) {
    const shown = covered ? null : round.code;
    const code = drawPegs($(".code", this.element), shown ?? openRow(rules), rules);
    code.ariaLabel = shown ? _("The code: %(pegs)s", { pegs: pegNames(shown, rules) }) : _("The code is hidden");
    $(".shield", this.element).classList.toggle("lifted", Boolean(shown));
    Object.assign($(".cover", this.element), { hidden: covered === null, ariaPressed: String(covered) });
  }

  /** @param {{left: number, of: number} | null} meter */
  #drawMeter(meter) {
    const line = $(".meter", this.element);
    line.hidden = !meter;
    if (!meter) return;
    setText($("span", line), ngettext("%(n)s code still possible", "%(n)s codes still possible", meter.left));
    line.style.setProperty("--share", `${(100 * Math.log(meter.left)) / Math.log(meter.of)}%`);
  }

  #keepInSight() {
    const rows = /** @type {HTMLElement[]} */ ([...this.list.children]);
    const next = rows[Math.min(this.drawn.rows, rows.length - 1)];
    if (next) this.scroller.scrollTop = next.offsetTop + next.offsetHeight + 3 - this.scroller.clientHeight;
  }
}

/** @param {HTMLElement} target @param {Rules} rules */
export function sizeFor(target, rules) {
  target.style.setProperty("--pegs", String(rules.pegs));
  target.style.setProperty("--key-columns", String(Math.ceil(rules.pegs / 2)));
}

/** @param {HTMLElement} item @param {Row | undefined} row @param {number} number
 * @param {Rules} rules @param {{copyable?: boolean, pondered?: Peg[]}} [extras] */
export function drawRow(item, row, number, rules, { copyable, pondered } = {}) {
  const keyed = row !== undefined && row.black !== null;
  if (keyed && item.dataset.row && !item.classList.contains("keyed")) item.classList.add("arriving");
  item.dataset.row = String(number);
  item.ariaHidden = row ? null : "true";
  item.classList.toggle("played", Boolean(row));
  item.classList.toggle("pondered", Boolean(pondered));
  item.classList.toggle("keyed", keyed);
  item.classList.toggle("solving", row?.black === rules.pegs);
  item.classList.toggle("unconfirmed", Boolean(row?.unconfirmed));
  setText($(".spoken", item), row ? rowText(row, number, rules) : "");
  setText($(".number", item), number);
  setText($(".worth", item), rules.scoring === "track" ? `+${facts.holesByRow[number - 1]}` : "");
  Object.assign($(".copy", item), { hidden: !(row && copyable), ariaLabel: _("Copy row %(row)s", { row: number }) });
  drawPegs($(".pegs", item), row?.pegs ?? pondered ?? openRow(rules), rules);
  drawKeys(item, row?.black ?? 0, row?.white ?? 0, rules);
}

/** @param {HTMLElement} item @param {number} black @param {number} white @param {Rules} rules */
function drawKeys(item, black, white, rules) {
  resize($(".keys", item), rules.pegs, () => element("i", "key")).forEach((key, index) => {
    key.style.setProperty("--order", String(index));
    key.classList.toggle("black", index < black);
    key.classList.toggle("white", index >= black && index < black + white);
  });
  setText($(".counts .black", item), black);
  setText($(".counts .white", item), white);
}
