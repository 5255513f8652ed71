// Pegs and keys, drawn and spoken.

import { element, resize } from "./dom.js";
import { facts } from "./facts.js";
import { _, ngettext } from "./i18n.js";

export const OPEN = -1;
export const COVERED = -2;

/** @param {Rules} rules @returns {Peg[]} */
export function openRow(rules) {
  return Array(rules.pegs).fill(OPEN);
}

/** @param {Rules} rules @returns {Peg[]} */
export function coloursOf(rules) {
  return [...Array(rules.colours).keys()];
}

/** @param {Peg} peg @param {Rules} rules */
function colourOf(peg, rules) {
  if (peg === null) return "empty";
  if (peg === COVERED) return "covered";
  return facts.palettes[rules.palette][peg] ?? "open";
}

/** @param {Peg} peg @param {Rules} rules */
export function pegName(peg, rules) {
  if (peg === null) return _("empty");
  if (peg === COVERED) return _("covered");
  return facts.colours[colourOf(peg, rules)]?.name ?? _("not filled");
}

/** @param {Peg[]} pegs @param {Rules} rules */
export function pegNames(pegs, rules) {
  return pegs.map((peg) => pegName(peg, rules)).join(", ");
}

/** The key that places this peg. @param {Peg} peg */
export function digitOf(peg) {
  return peg === null ? "-" : String((peg + 1) % 10);
}

/** @param {HTMLElement} target @param {Peg} peg @param {Rules} rules */
export function drawPeg(target, peg, rules) {
  const colour = colourOf(peg, rules);
  if (target.dataset.colour === colour && target.dataset.digit === undefined) return;
  const wasDrawn = target.dataset.colour !== undefined;
  if (target.dataset.colour !== colour && wasDrawn && colour !== "open") drop(target);
  target.dataset.colour = colour;
  if (colour in facts.colours) {
    Object.assign(target.dataset, { digit: digitOf(peg), letters: facts.colours[colour].letters });
  } else {
    delete target.dataset.digit;
  }
}

/** @param {HTMLElement} target */
function drop(target) {
  target.classList.add("dropped");
  target.addEventListener("animationend", () => target.classList.remove("dropped"), { once: true });
}

/** @param {HTMLElement} target @param {Peg[]} pegs @param {Rules} rules */
export function drawPegs(target, pegs, rules) {
  const holes = resize(target, pegs.length, () => element("span", "peg"));
  holes.forEach((hole, index) => drawPeg(hole, pegs[index], rules));
  return target;
}

/** @param {number} black @param {number} white */
export function keysText(black, white) {
  const inPlace = ngettext("%(n)s in place", "%(n)s in place", black);
  return `${inPlace}, ${ngettext("%(n)s misplaced", "%(n)s misplaced", white)}`;
}

/** @param {Row} row @param {number} number @param {Rules} rules */
export function rowText(row, number, rules) {
  const keys = row.black === null ? _("waiting for keys") : keysText(row.black, row.white ?? 0);
  return _("Row %(row)s: %(pegs)s; %(keys)s", { row: number, pegs: pegNames(row.pegs, rules), keys });
}
