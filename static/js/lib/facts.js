import { embedded } from "./dom.js";

/** @type {Facts} */
export const facts = embedded("facts");

/** @type {Seat[]} */
export const SEATS = ["blue", "red"];

/** @param {Seat} seat @returns {Seat} */
export function other(seat) {
  return seat === "blue" ? "red" : "blue";
}
