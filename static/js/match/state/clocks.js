// What the two clocks show. They count down from the server's figures, never from the device's date.

import { isAlone, isComputer, SEATS } from "../../lib/facts.js";
import { minutesText } from "../../rules/text.js";

export const LOW_MS = 10_000;

/** @typedef {{seat: Seat, ms: number, share: number, running: boolean, low: boolean}} Face `share` is what is left, of 1. */

/** @param {Pick<Scene, "state" | "inSight">} scene @param {number} now @returns {Face[]} */
export function facesOf({ state, inSight }, now) {
  const { view, timeAt } = state; // a row that hasn't reached the server stops no clock
  const whole = 1000 * view.rules.clock;
  if (!whole || !inSight.length) return [];
  return (isAlone(view) ? [view.host] : SEATS).map((seat) => {
    const shown = inSight.find(({ breaker }) => breaker === seat);
    const round = shown && view.rounds[shown.number - 1];
    const running = round?.phase === "guessing" && round.rows.length > 0 && !isComputer(view, seat);
    const ms = round ? Math.max(0, 1000 * (round.time_left ?? 0) - (running ? now - timeAt : 0)) : whole;
    const low = ms <= LOW_MS && (running || round?.ending === "out_of_time");
    return { seat, ms, share: ms / whole, running, low };
  });
}

/** "2:59", and "9.4" near the end. Rounded up, so that it shows zero only at zero. @param {Face} face */
export function faceText({ ms, low }) {
  return low && ms ? (Math.ceil(ms / 100) / 10).toFixed(1) : minutesText(Math.ceil(ms / 1000));
}

/** Milliseconds until a face reads differently. @param {Face[]} faces */
export function nextChange(faces) {
  const steps = faces.map(({ ms, running, low }) => (running && ms ? ms % (low ? 100 : 1000) || 100 : Infinity));
  return Math.min(...steps);
}
