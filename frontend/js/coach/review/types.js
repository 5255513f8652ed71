// The shapes of the review screen. For the type checker; no page loads this.

/** @typedef {string | {keys: {black: number, white: number}} | {codes: Peg[][]} | {power: string}} Phrase Words, or pieces among them. */
/**
 * @typedef {object} Explanation
 * @property {string} title
 * @property {Phrase[][]} lines
 * @property {string} [cost] What the row cost, in words.
 * @property {ReviewedRow["grade"]} [grade]
 * @property {number} [cites] The earlier row that it speaks of.
 */
/**
 * @typedef {object} Mark What stands beside a row on the board.
 * @property {string} label
 * @property {ReviewedRow["grade"]} grade
 * @property {string} left Or its cost, while the skill is explained.
 */
/** @typedef {"rows" | "skill" | "luck" | "expert"} Score One of the figures on top. */
