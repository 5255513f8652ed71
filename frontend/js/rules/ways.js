// The ways to play. Each is a set of ordinary rules, as in scoring/ways.py.

import { facts } from "../lib/facts.js";
import { presetOf, sameRules, usualKeys, wayOf } from "./legal.js";

/** These change a match's length too little to matter. */
const MINOR = ["equal_turns", "handicap", "coach", "escape"];

/** @param {Rules} rules */
export function duelClock({ pegs, rows, max_same: limit }) {
  return Math.max(facts.shortestDuelClock, facts.duelSecondsPerHole * pegs * rows * (limit > 1 ? 2 : 1));
}

/** Classic, both at once and with some clock, is a Quick duel only by chance. @param {Rules} rules */
export function isMeantAsDuel(rules) {
  const rescored = facts.presets[presetOf(rules) ?? ""]?.scoring === "track";
  return wayOf(rules) === "quick" && (rescored || rules.clock === duelClock(rules));
}

/** The same game, played another way. @param {string} way @param {Rules} rules @returns {Rules} */
export function played(way, rules) {
  const { scoring } = facts.presets[presetOf(rules) ?? ""] ?? rules;
  const plain = wayOf(rules) === "quick" ? { ...rules, scoring, clock: 0 } : rules;
  const changed = { ...plain, ...facts.ways[way].rules, ...(way === "quick" && { clock: duelClock(rules) }) };
  return { ...changed, keys: usualKeys(changed) };
}

/** Those words, and how long that way takes if that is known. @param {string} words @param {string} way @param {Rules} rules */
function withLength(words, way, rules) {
  const [preset, shown] = [presetOf(rules), wayOf(rules) === way ? rules : played(way, rules)];
  const usual = preset && sameRules(shown, played(way, facts.presets[preset]), MINOR);
  const length = usual && facts.ways[way].lengths[preset];
  return length ? `${words}, ${length}` : words;
}

/** What that way is like. @param {string} way @param {Rules} rules */
export function mannerText(way, rules) {
  return withLength(facts.ways[way].manner, way, rules);
}

/** "" if the rules are none of the ways. @param {Rules} rules */
export function wayText(rules) {
  const way = wayOf(rules);
  return way ? withLength(facts.ways[way].title, way, rules) : "";
}
