// The maker's meter. The server sends the counts to the maker alone.

import { on } from "./session.js";

/** For each round, the codes possible before its first row and after each. @type {Map<number, number[]>} */
const counts = new Map();

on("meter", ({ round, left }) => {
  if (left.length >= (counts.get(round)?.length ?? 0)) counts.set(round, left);
});

/** @param {Round} round */
export function meterOf(round) {
  const left = counts.get(round.number);
  if (!left || round.phase !== "guessing") return null;
  return { left: left[Math.min(round.rows.length, left.length - 1)], of: left[0] };
}
