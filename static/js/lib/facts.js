import { embedded } from "./dom.js";

/** @type {Facts} */
export const facts = embedded("facts");

/** @type {Seat[]} */
export const SEATS = ["blue", "red"];

/** @param {Seat} seat @returns {Seat} */
export function other(seat) {
  return seat === "blue" ? "red" : "blue";
}

/** @param {View} view @param {Seat} seat */
export function isComputer(view, seat) {
  return seat !== view.host && view.opponent in facts.opponents;
}
