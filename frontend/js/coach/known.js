// The coach's facts, as the breaker's notes hold them.

import { OPEN, same } from "../lib/facts.js";

/** @param {Notes} notes @param {Peg[]} colours @returns {KnownFact[]} */
export function knownIn({ marks, holes, pins }, colours) {
  /** @type {KnownFact[]} */
  const known = pins.flatMap((colour, hole) => (colour === OPEN ? [] : [{ kind: "at", colour, hole: hole + 1 }]));
  for (const colour of colours) {
    const mark = marks[String(colour)];
    if (mark === "out") known.push({ kind: "absent", colour });
    if (mark === "certain" || pins.includes(colour)) known.push({ kind: "present", colour });
    holes.forEach((out, hole) => {
      if (out.includes(colour)) known.push({ kind: "not_at", colour, hole: hole + 1 });
    });
  }
  return known;
}

/** Whether the notes have it, and nothing against it. @param {Notes} notes @param {Fact} fact */
export function holds(notes, fact) {
  return same(knownIn(notes, [fact.colour]), knownIn(withFact(notes, fact), [fact.colour]));
}

/** A fact replaces whatever the notes said against it. @param {Notes} notes @param {Statement} fact @returns {Notes} */
export function withFact({ marks, holes, pins }, { kind, colour, hole = 0 }) {
  if (kind === "not_at") {
    return {
      marks,
      holes: holes.map((out, at) => (at === hole - 1 && !out.includes(colour) ? [...out, colour] : out)),
      pins: pins.map((peg, at) => (at === hole - 1 && peg === colour ? OPEN : peg)),
    };
  }
  const absent = kind === "absent";
  return {
    marks: { ...marks, [String(colour)]: absent ? "out" : "certain" },
    holes: holes.map((out, at) => (at === hole - 1 ? out.filter((peg) => peg !== colour) : out)),
    pins: pins.map((peg, at) => (at === hole - 1 ? colour : absent && peg === colour ? OPEN : peg)),
  };
}
