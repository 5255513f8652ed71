// The computer plays a round in an instant. The page lets its rows out at a pace one can follow.

import { isComputer } from "../lib/facts.js";
import { changed, keep, kept } from "./session.js";

const ROW_MS = 1200;

let timer = 0;

/** The round whose rows are still held back, if any. @param {Scene} scene */
export function heldBack({ view, inSight }) {
  return inSight.find(({ number, rows }) => rows.length < view.rounds[number - 1].rows.length);
}

/** The round as it stood after so many rows. @param {Round} round @param {number} rows @returns {Round} */
export function rewound(round, rows) {
  if (rows >= round.rows.length) return round;
  return { ...round, rows: round.rows.slice(0, rows), phase: "guessing", solved: false, ending: null, score: null };
}

/** A round in sight, as far as it has been shown. @param {View} view @param {Round} round */
export function paced(view, round) {
  if (!isComputer(view, round.breaker)) return round;
  const shown = kept("paced", { round: 0, rows: 0 });
  const rows = shown.round === round.number ? shown.rows : 0;
  if (rows < round.rows.length) timer ||= setTimeout(() => show(round, rows + 1), ROW_MS);
  const held = rows < round.rows.length && view.you !== round.maker;
  return { ...rewound(round, rows), code: held ? null : round.code };
}

/** @param {Round} round @param {number} rows */
export function show(round, rows) {
  clearTimeout(timer);
  timer = 0;
  keep("paced", { round: round.number, rows });
  changed();
}
