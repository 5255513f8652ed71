// A match's rules as a list.

import { drawPegs } from "../board/pieces.js";
import { element } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { coloursOf, presetOf, usualKeys } from "./legal.js";
import { gameTitle, ruleLines } from "./text.js";

/** Indexes in `ruleLines` of the size and the goal. A brief list has other lines only if they are unusual. */
const ALWAYS_SHOWN = [0, 3];
/** The clock, the handicap and hints stand out, since nobody should agree to them unseen. */
const FIRST_SPECIAL = 6;

/** List the rules, with whatever differs from `before` highlighted.
 * @param {HTMLElement} target @param {Rules} rules
 * @param {{before?: Rules | null, brief?: boolean, alone?: boolean, sides?: Sides}} [options] */
export function drawRules(target, rules, { before = null, brief = false, alone = false, sides } = {}) {
  const key = JSON.stringify([rules, before, sides]);
  if (target.dataset.drawn === key) return;
  target.dataset.drawn = key;
  const standard = { ...facts.presets.standard, keys: usualKeys({ ...facts.presets.standard, turns: rules.turns }) };
  const [earlier, usual] = [ruleLines(before ?? rules, alone, sides), ruleLines(standard)];
  const list = element("ul");
  ruleLines(rules, alone, sides).forEach((line, index) => {
    const item = element("li", index >= FIRST_SPECIAL && line !== usual[index] ? "special" : "", line);
    if (line !== earlier[index]) markChanged(item).append(element("del", "", earlier[index]));
    else if (brief && line === usual[index] && !ALWAYS_SHOWN.includes(index)) return;
    list.append(item);
  });
  const palette = element("div");
  palette.append(drawPegs(element("span", "pegs"), coloursOf(rules), rules));
  if (before && before.palette !== rules.palette) markChanged(palette);
  target.replaceChildren(element("h2", "", gameTitle(presetOf(rules))), palette, list);
}

/** @param {HTMLElement} item */
function markChanged(item) {
  item.classList.add("changed");
  item.prepend(element("span", "spoken", `${_("Changed:")} `));
  return item;
}
