// A match's rules as a list.

import { element } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { coloursOf, presetOf, usualKeys, wayOf } from "../rules/legal.js";
import { gameTitle, ruleLines } from "../rules/text.js";
import { played, wayText } from "../rules/ways.js";
import { drawPegs } from "./pieces.js";

/** Indexes in `ruleLines` that a short list shows even if they are usual: size, repeats and goal.
 * @type {Record<string, number[]>} */
const ALWAYS_SHOWN = { brief: [0, 1, 3], terse: [] };
/** The clock, the handicap, Escape and hints stand out, since nobody should agree to them unseen. */
const FIRST_SPECIAL = 6;

/** List the rules, with whatever differs from `before` highlighted.
 * A "brief" list leaves out what is as in Standard. A "terse" one leaves out what the game's name says.
 * `withWay` names the way to play, and a terse list then leaves out that way's own rules.
 * @param {HTMLElement} target @param {Rules} rules
 * @param {{before?: Rules | null, length?: "brief" | "terse", alone?: boolean, sides?: Sides, withWay?: boolean}} [options] */
export function drawRules(target, rules, { before = null, length, alone = false, sides, withWay = false } = {}) {
  const key = JSON.stringify([rules, before, length, sides]);
  if (target.dataset.drawn === key) return;
  target.dataset.drawn = key;
  const game = facts.presets[(length === "terse" && presetOf(rules)) || "standard"];
  const way = withWay ? wayOf(rules) : null;
  const plain = way ? played(way, game) : { ...game, keys: usualKeys({ ...game, turns: rules.turns }) };
  if (length !== "terse") Object.assign(plain, { clock: 0, turns: game.turns });
  const [earlier, usual] = [ruleLines(before ?? rules, alone, sides), ruleLines(plain, alone)];
  const list = element("ul");
  if (way) list.append(wayLine(rules, before ?? rules));
  ruleLines(rules, alone, sides).forEach((line, index) => {
    const item = element("li", index >= FIRST_SPECIAL && line !== usual[index] ? "special" : "", line);
    if (line !== earlier[index]) markChanged(item).append(element("del", "", earlier[index]));
    else if (length && line === usual[index] && !ALWAYS_SHOWN[length].includes(index)) return;
    list.append(item);
  });
  const palette = element("div");
  palette.append(drawPegs(element("span", "pegs"), coloursOf(rules), rules));
  if (before && before.palette !== rules.palette) markChanged(palette);
  target.replaceChildren(element("h2", "", gameTitle(presetOf(rules))), palette, list);
}

/** @param {Rules} rules @param {Rules} before */
function wayLine(rules, before) {
  const item = element("li", rules.turns === "together" ? "way-line special" : "way-line", wayText(rules));
  return wayOf(rules) === wayOf(before) ? item : markChanged(item);
}

/** @param {HTMLElement} item */
function markChanged(item) {
  item.classList.add("changed");
  item.prepend(element("span", "spoken", `${_("Changed:")} `));
  return item;
}
