// A position as the query of an address: `?preset=standard&played=01234b1w2-50617b0w3`.
// A peg is its place in the palette, and `x` an empty hole. A rule that differs from the preset goes by its name.

import { facts } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { guessFlaw, rulesFlaw } from "../rules/legal.js";

/** The rules that bear on a code. */
export const GAME = /** @type {const} */ (["pegs", "colours", "rows", "max_same", "blanks", "partial_rows", "palette"]);

/** @param {Position} position @param {{anyLength?: boolean}} [options] With `anyLength`, the number of rows is left out. */
export function addressOf({ rules, rows }, { anyLength = false } = {}) {
  const fields = GAME.filter((field) => !(anyLength && field === "rows"));
  /** @param {string} name */
  const differing = (name) => fields.filter((field) => facts.presets[name][field] !== rules[field]);
  const [preset] = Object.keys(facts.presets).sort((a, b) => differing(a).length - differing(b).length);
  const played = rows.map(({ pegs, black, white }) => `${pegs.map((peg) => peg ?? "x").join("")}b${black}w${white}`);
  const query = new URLSearchParams([["preset", preset], ...differing(preset).map((name) => [name, `${rules[name]}`])]);
  if (played.length) query.set("played", played.join("-"));
  return `?${query}`;
}

/** @param {string} search @returns {Position & {flaw: string}} With a `flaw`, as much as could be read. */
export function positionIn(search) {
  // A chat app may leave a full stop or a bracket on the end, or escape the ampersands.
  const query = new URLSearchParams(search.toLowerCase().replaceAll("&amp;", "&"));
  const value = (/** @type {string} */ name) => query.get(name)?.replace(/^\s+|[^a-z\d]+$/g, "");
  const rules = rulesIn(value);
  if (!rules) return { rules: facts.presets.standard, rows: [], flaw: _("This link’s rules can’t be read.") };
  /** @type {Row[]} */
  const rows = [];
  for (const text of value("played")?.split("-").filter(Boolean) ?? []) {
    const [, digits = "", black, white] = text.match(/^([\dx]+)b(\d)w(\d)$/) ?? [];
    const pegs = [...digits].map((digit) => (digit === "x" ? null : Number(digit)));
    if (!fits(pegs, rules) || Number(black) + Number(white) > rules.pegs || rows.length === mostRows()) {
      return { rules, rows, flaw: _("This link is cut or damaged at row %(row)s.", { row: rows.length + 1 }) };
    }
    rows.push({ pegs, black: Number(black), white: Number(white) });
  }
  return { rules, rows, flaw: "" };
}

/** On the analysis board, whatever the rules say. */
export function mostRows() {
  return facts.ranges.rows[1];
}

/** Whether a row can be played under these rules. @param {Peg[]} pegs @param {Rules} rules */
export function fits(pegs, rules) {
  return pegs.length === rules.pegs && pegs.every((peg) => (peg ?? 0) < rules.colours) && !guessFlaw(rules, pegs, 0);
}

/** @param {(name: string) => string | undefined} value @returns {Rules | null} */
function rulesIn(value) {
  const name = value("preset") ?? "standard";
  if (!Object.hasOwn(facts.presets, name)) return null;
  /** @type {Record<string, unknown>} */
  const changes = {};
  for (const field of GAME.filter((each) => value(each) !== undefined)) {
    changes[field] = choicesFor(field).find((choice) => String(choice) === value(field));
    if (changes[field] === undefined) return null;
  }
  const rules = { ...facts.presets[name], ...changes };
  if (rules.rows > facts.holesByRow.length) rules.scoring = "fewest";
  return rules.max_same > rules.pegs || rulesFlaw(rules) ? null : rules;
}

/** @param {(typeof GAME)[number]} field @returns {unknown[]} */
function choicesFor(field) {
  if (field === "palette") return Object.keys(facts.palettes);
  if (field === "blanks" || field === "partial_rows") return [true, false];
  const [least, most] = field === "max_same" ? [1, facts.ranges.pegs[1]] : facts.ranges[field];
  return Array.from({ length: most - least + 1 }, (_value, index) => least + index);
}
