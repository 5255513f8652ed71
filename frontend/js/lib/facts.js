// The game's constants, sent by the server so that the scripts needn't repeat them.

/** Empty until a page, or a test, has called `learnFacts`. */
export const facts = /** @type {Facts} */ ({});

/** @param {Facts} given */
export function learnFacts(given) {
  Object.assign(facts, given);
}

/** @type {Seat[]} */
export const SEATS = ["blue", "red"];

/** A hole not yet filled. A hole left empty on purpose is `null`. */
export const OPEN = -1;
/** A peg of a code that its maker has covered. */
export const COVERED = -2;

/** A draft of keys holds these in place of colours. */
export const BLACK = 0;
export const WHITE = 1;

/** @param {Seat} seat @returns {Seat} */
export function other(seat) {
  return seat === "blue" ? "red" : "blue";
}

/** @param {View} view @param {Seat | null} seat */
export function isComputer(view, seat) {
  return seat !== null && seat in view.computers;
}

/** Whether the match has one player, who breaks a code that nobody made. @param {View} view */
export function isAlone(view) {
  return view.rounds[0]?.maker === null;
}

/** @param {View} view */
export function isPuzzle(view) {
  return view.practice === "puzzle";
}

/** Whether the other seat is for a person with a device of their own, even if it is still free. @param {View} view */
export function isWithPerson(view) {
  return !isAlone(view) && !view.shared && same(view.computers, {});
}

/** On a shared device, both players go by their names. @param {View} view @param {string | null} seat */
export function isYou(view, seat) {
  return seat === view.you && !view.shared;
}

/** Whether whoever plays on this device may ask for hints. @param {View} view */
export function hasCoach(view) {
  return view.coached.some((seat) => view.shared || seat === view.you);
}

/** A form's `once` value, for which the server starts one match. */
export function newOnce() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** From 0 to 1. */
export function secureRandom() {
  return crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32;
}

/** @param {unknown} a @param {unknown} b */
export function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
