// The checks that the page repeats, to explain a refusal without asking the server.
// tests/js/legal.test.js checks that they agree with `scoring`.

import { facts, OPEN, same } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";

/** @param {Peg[]} pegs @param {Peg} peg */
export function count(pegs, peg) {
  return pegs.filter((each) => each === peg).length;
}

/** @param {Rules} rules @returns {Peg[]} */
export function coloursOf(rules) {
  return [...Array(rules.colours).keys()];
}

/** What a hole of the code can hold. @param {Rules} rules @returns {Peg[]} */
export function choicesOf(rules) {
  return [...coloursOf(rules), ...(rules.blanks ? [null] : [])];
}

/** @param {Rules} rules @returns {Peg[]} */
export function openRow(rules) {
  return Array(rules.pegs).fill(OPEN);
}

/** Why this can't be a code, or "". Open holes are passed over. @param {Rules} rules @param {Peg[]} pegs */
export function codeFlaw(rules, pegs) {
  if (count(pegs, null) === rules.pegs) return _("Place at least one coloured peg.");
  if (pegs.includes(null) && !rules.blanks) return _("The code must have a peg in every hole.");
  if (coloursOf(rules).every((peg) => count(pegs, peg) <= rules.max_same)) return "";
  if (rules.max_same === 1) return _("The code can’t repeat a colour.");
  return _("Too many pegs of one colour in the code. The limit is %(limit)s.", { limit: rules.max_same });
}

/** Why this can't be played in that row, or "". @param {Rules} rules @param {Peg[]} pegs @param {number} row */
export function guessFlaw(rules, pegs, row) {
  if (count(pegs, null) === rules.pegs) return _("Place at least one coloured peg.");
  if (!pegs.includes(null) || rules.blanks || (rules.partial_rows && row < rules.rows)) return "";
  return rules.partial_rows ? _("The last row must be full.") : _("Every row must be full.");
}

/** Why no row can earn these keys, or "". @param {Rules} rules @param {{black: number, white: number}} keys */
export function keysFlaw(rules, { black, white }) {
  const impossible = black === rules.pegs - 1 && white === 1;
  return impossible ? _("With all other pegs in place, the last can’t be misplaced. Count again.") : "";
}

/** What makes these rules illegal, and the field to change. Numbers are taken to be in `facts.ranges`.
 * @param {Rules} rules @returns {{field: string, message: string} | null} */
export function rulesFlaw(rules) {
  if (rules.colours * rules.max_same < rules.pegs && !rules.blanks) {
    return { field: "colours", message: _("No code fits these rules. Add colours, or allow repeats or empty holes.") };
  }
  if (rules.scoring === "track" && rules.rows > facts.holesByRow.length) {
    return { field: "rows", message: _("The track scores at most 12 rows. Use fewer rows, or score by fewest rows.") };
  }
  const { pegs, colours } = rules.handicap ?? {};
  if ((colours ?? rules.colours) * rules.max_same < (pegs ?? rules.pegs) && !rules.blanks) {
    const message = _("No code fits the easier board. Give it more colours or fewer holes.");
    return { field: "easier_colours", message };
  }
  return null;
}

/** The key that each peg of the code and of the guess takes part in: "black", "white" or "".
 * @param {Peg[]} code @param {Peg[]} guess */
export function matches(code, guess) {
  /** @type {string[]} */
  const inCode = code.map((peg, hole) => (peg === guess[hole] ? "black" : ""));
  const inGuess = [...inCode];
  guess.forEach((peg, hole) => {
    const partner = inGuess[hole] ? -1 : code.findIndex((hidden, at) => hidden === peg && !inCode[at]);
    if (partner >= 0) inCode[partner] = inGuess[hole] = "white";
  });
  return { code: inCode, guess: inGuess };
}

/** @param {Peg[]} code @param {Peg[]} guess */
export function keysFor(code, guess) {
  const keys = matches(code, guess).guess;
  return { black: keys.filter((key) => key === "black").length, white: keys.filter((key) => key === "white").length };
}

/** The keyed rows that would have earned other keys from this code. @param {Row[]} rows @param {Peg[]} code */
export function contradicting(rows, code) {
  return rows.flatMap(({ pegs, black, white }, index) =>
    black === null || same(keysFor(code, pegs), { black, white }) ? [] : [index + 1],
  );
}

/** @param {Record<string, unknown>} a @param {Record<string, unknown>} b @param {string[]} [ignored] */
export function sameRules(a, b, ignored = []) {
  return Object.keys(a).every((name) => ignored.includes(name) || same(a[name], b[name]));
}

/** @param {Record<string, unknown>} rules */
export function wayOf(rules) {
  const fits = (/** @type {string} */ way) => sameRules({ ...facts.ways[way].rules }, rules);
  return rules.clock && fits("quick") ? "quick" : (["board", "daily"].find(fits) ?? null);
}

/** The published game that these rules are, at whatever pace. @param {Record<string, unknown>} rules */
export function presetOf(rules) {
  const duel = wayOf(rules) === "quick" && facts.ways.quick.rules;
  const fits = (/** @type {string} */ name) => sameRules({ ...facts.presets[name], ...duel }, rules, facts.pace);
  return Object.keys(facts.presets).find(fits) ?? null;
}

/** The default for `keys`. Automatic when both break at once, so that nobody has to work two boards.
 * @param {Rules} rules */
export function usualKeys(rules) {
  return rules.turns === "together" ? "automatic" : facts.presets[presetOf(rules) ?? "standard"].keys;
}
