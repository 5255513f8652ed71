// How large the parts of the reviewed board are, in pixels. Every row is a played one, with a grade beside it.

const RIM = 5;
const SMALLEST_ROW = 26;
export const ROWS_IN_SIGHT = 13; // twelve and the code
const SCROLLED_ROW = { least: 30, most: 42 };
const LARGEST_PITCH = 60;
const NUMBER = 24;
const SMALLEST_GRADE = 72;

/** @param {{width: number, height: number}} room
 * @param {number} holes @param {number} lines The rows, and the code if it is shown.
 * @returns {ReturnType<typeof import("../../board/sizes.js").sizes> & {grade: number}} */
export function reviewSizes({ width, height }, holes, lines) {
  const keyColumns = Math.ceil(holes / 2);
  // As on any board, a pin is a third of a hole's width, and its tray has a margin.
  const [widthLeft, pitches] = [width - 2 * RIM - NUMBER - 7 - keyColumns, holes + 0.335 * keyColumns];
  const widest = (widthLeft - Math.max(SMALLEST_GRADE, width * 0.23)) / pitches;
  const share = Math.floor((height - 2 * RIM) / Math.max(lines, 1));
  const scrolled = Math.max(SCROLLED_ROW.least, Math.min(Math.floor(widest), SCROLLED_ROW.most));
  const row = Math.max(lines > ROWS_IN_SIGHT ? scrolled : SMALLEST_ROW, share);
  const pitch = Math.min(widest, row * 1.3, LARGEST_PITCH);
  const pin = Math.min(pitch * 0.335, (row - 5) / 2);
  const grade = widthLeft - pitch * pitches;
  const none = { lane: 0, strip: 0, "rival-pin": 0, spare: 0 };
  return { ...none, number: NUMBER, grade, pitch, large: row - 4, row, empty: row, pin };
}
