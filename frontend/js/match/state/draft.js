// The row being built (a code, a spare, a guess or keys) and the breaker's notes. Each edit gives a new value.

import { BLACK, OPEN, same, WHITE } from "../../lib/facts.js";
import { choicesOf, codeFlaw, count, openRow } from "../../rules/legal.js";

/** @param {Pick<Round, "number" | "rules">} round @param {Kept} kept @returns {Notes} */
export function notesOf({ number, rules }, { notes }) {
  const blank = { marks: {}, holes: openRow(rules).map(() => []), pins: openRow(rules) };
  return notes?.round === number ? { ...blank, ...notes } : blank;
}

/** @param {Draft["task"]} task @param {Pick<Round, "number" | "rules" | "rows"> & Partial<Round>} round
 * @param {Kept} kept @returns {Draft} */
export function draftOf(task, round, kept) {
  const { rules } = round;
  const row = { code: 0, spare: 0, guess: round.rows.length + 1, keys: round.rows.length }[task];
  const choices = task === "keys" ? [BLACK, WHITE] : choicesOf(rules);
  const start = task === "guess" ? notesOf(round, kept).pins : openRow(rules);
  const blank = { task, round: round.number, rules, row, choices, start, pegs: start, cursor: 0 };
  const saved = kept[`draft-${task}`];
  if (saved?.round !== round.number) return filled(blank, (task === "spare" && round.spare?.code) || start);
  // A saved guess is dropped once it is played. If another device played that row, it is kept for the next.
  const spent = task === "guess" ? same(round.rows[saved.row - 1]?.pegs, closed(saved.pegs)) : saved.row !== row;
  if (spent) return filled(blank, start);
  // Version 1 saved a partial row's gaps as empty pegs; they are open holes now.
  const pegs = saved.pegs.map((peg) => (choices.includes(peg) ? peg : OPEN));
  return { ...blank, pegs, cursor: saved.cursor };
}

/** For a board outside a match. It has whichever of these pegs the rules allow.
 * @param {Draft["task"]} task @param {Rules} rules @param {Peg[]} [pegs] */
export function draftWith(task, rules, pegs = []) {
  const blank = draftOf(task, { number: 1, rules, rows: [] }, {});
  const allowed = blank.pegs.map((open, hole) => (blank.choices.includes(pegs[hole]) ? pegs[hole] : open));
  return filled(blank, allowed);
}

/** @param {Draft} draft */
export function isHalfFilled({ pegs }) {
  return pegs.includes(OPEN) && count(pegs, OPEN) < pegs.length;
}

/** The pegs as they are sent: a hole left open goes as empty. @param {Peg[]} pegs */
export function closed(pegs) {
  return pegs.map((peg) => (peg === OPEN ? null : peg));
}

/** @param {Draft} draft @returns {SetCodeCommand | SpareCommand | GuessCommand | PlaceKeysCommand} */
export function commandFor({ task, round, row, pegs }) {
  if (task === "code") return { type: "set_code", round, code: pegs };
  if (task === "spare") return { type: "spare", round, code: pegs };
  if (task === "guess") return { type: "guess", round, row, pegs: closed(pegs) };
  return { type: "keys", round, row, black: count(pegs, BLACK), white: count(pegs, WHITE) };
}

/** The cursor is one past the last hole when the row is full and none is selected.
 * @param {Draft} draft @param {Peg[]} pegs @param {number} [from] Where to look for the next open hole.
 * @returns {Draft} */
export function filled(draft, pegs, from = 0) {
  const open = [pegs.indexOf(OPEN, from), pegs.indexOf(OPEN), pegs.length];
  return { ...draft, pegs, cursor: open.find((hole) => hole >= 0) ?? 0 };
}

/** @param {Draft} draft @param {() => number} random From 0 to 1. */
export function randomCode(draft, random) {
  let { pegs } = draft;
  do pegs = pegs.map(() => draft.choices[Math.floor(random() * draft.choices.length)]);
  while (codeFlaw(draft.rules, pegs));
  return filled(draft, pegs);
}

/** @template T @param {T[]} list @param {number} at @param {T} value */
function replaced(list, at, value) {
  return list.map((old, index) => (index === at ? value : old));
}

/** @param {Draft} draft @param {Peg} peg @param {number} hole */
export function placed(draft, peg, hole) {
  return filled(draft, replaced(draft.pegs, hole, peg), hole + 1);
}

/** @param {Draft} draft @param {number} from @param {number} to */
export function swapped(draft, from, to) {
  const { pegs } = draft;
  return filled(draft, replaced(replaced(pegs, from, pegs[to]), to, pegs[from]));
}

/** @param {Draft} draft @param {number} hole @returns {Draft} */
export function selected(draft, hole) {
  return { ...draft, cursor: Math.max(0, Math.min(hole, draft.pegs.length - 1)) };
}

/** The hole that arrows and Delete work on. @param {Draft} draft */
export function holeInHand({ cursor, pegs }) {
  return Math.min(cursor, pegs.length - 1);
}

/** @param {Draft} draft @param {number} hole */
export function removed(draft, hole) {
  return selected({ ...draft, pegs: replaced(draft.pegs, hole, OPEN) }, hole);
}

/** Removes the selected peg, or else the nearest one before it. @param {Draft} draft */
export function backspaced(draft) {
  const holes = draft.pegs.flatMap((peg, hole) => (peg === OPEN ? [] : [hole]));
  const hole = holes.filter((each) => each <= draft.cursor).pop() ?? holes.pop();
  return hole === undefined ? draft : removed(draft, hole);
}

/** Changes the selected hole to the next or previous colour. @param {Draft} draft @param {number} step */
export function cycled(draft, step) {
  const hole = holeInHand(draft);
  const at = draft.choices.indexOf(draft.pegs[hole]);
  const next = at < 0 ? Math.min(step, 0) : (at + step) % draft.choices.length;
  return selected({ ...draft, pegs: replaced(draft.pegs, hole, draft.choices.at(next) ?? null) }, hole);
}

/** Cycles a colour's mark: none, crossed out, certain. @param {Notes} notes @param {Peg} peg @returns {Notes} */
export function marked(notes, peg) {
  const mark = notes.marks[String(peg)];
  const next = mark === undefined ? "out" : mark === "out" ? "certain" : undefined;
  return { ...notes, marks: { ...notes.marks, [String(peg)]: next } };
}

/** Toggles whether a colour is ruled out for one hole.
 * @param {Notes} notes @param {Peg} peg @param {number} hole @returns {Notes} */
export function ruledOut(notes, peg, hole) {
  const out = notes.holes[hole];
  const next = out.includes(peg) ? out.filter((each) => each !== peg) : [...out, peg];
  return { ...notes, holes: replaced(notes.holes, hole, next) };
}

/** @param {Notes} notes @param {Peg} peg @param {number} hole @returns {Notes} */
export function pinned(notes, peg, hole) {
  return { ...notes, pins: replaced(notes.pins, hole, notes.pins[hole] === peg ? OPEN : peg) };
}
