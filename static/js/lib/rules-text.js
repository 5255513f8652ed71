// A match's rules in plain words.

import { element } from "./dom.js";
import { facts } from "./facts.js";
import { _, ngettext } from "./i18n.js";
import { coloursOf, drawPegs, pegNames } from "./pegs.js";

/** @param {Rules} rules */
export function sizeText({ pegs, colours, rows }) {
  return [
    ngettext("%(n)s hole", "%(n)s holes", pegs),
    ngettext("%(n)s colour", "%(n)s colours", colours),
    ngettext("%(n)s row", "%(n)s rows", rows),
  ].join(", ");
}

/** @param {Rules} rules */
function repeatsText({ max_same: limit, pegs }) {
  if (limit === 1) return _("No colour repeats in the code");
  if (limit === pegs) return _("Colours may repeat in the code");
  return ngettext("Up to %(n)s peg of one colour in the code", "Up to %(n)s pegs of one colour in the code", limit);
}

/** @param {Rules} rules */
function holesText(rules) {
  if (rules.blanks) return _("Code and guesses may have empty holes");
  return rules.partial_rows ? _("A guess may leave holes empty, except in the last row") : _("No empty holes");
}

/** @param {Rules} rules */
function goalText(rules) {
  if (rules.scoring === "fewest") {
    return ngettext("Fewest rows wins, over %(n)s code each", "Fewest rows wins, over %(n)s codes each", rules.pairs);
  }
  const equal = rules.equal_turns || rules.turns === "together";
  return equal ? _("A race to hole 30, with equal turns: the higher total wins") : _("The first to reach hole 30 wins");
}

/** @param {Rules} rules */
export function turnsText(rules) {
  return rules.turns === "together" ? _("Both break a code at once") : _("You take turns");
}

/** @param {Rules} rules @param {boolean} alone */
function lines(rules, alone) {
  const round = [sizeText(rules), repeatsText(rules), holesText(rules)];
  if (alone) return round;
  return [
    ...round,
    goalText(rules),
    turnsText(rules),
    rules.keys === "automatic" ? _("Keys are placed automatically") : _("The maker places the keys"),
  ];
}

/** @param {string | null} preset */
export function gameTitle(preset) {
  return facts.titles[preset ?? "custom"];
}

/** List the rules, with whatever differs from `before` highlighted.
 * @param {HTMLElement} target
 * @param {{rules: Rules, preset: string | null, before?: Rules | null, alone?: boolean}} shown */
export function drawRules(target, { rules, preset, before = null, alone = false }) {
  const key = JSON.stringify([rules, before]);
  if (target.dataset.drawn === key) return;
  target.dataset.drawn = key;
  const earlier = lines(before ?? rules, alone);
  const items = lines(rules, alone).map((line, index) => {
    const item = element("li", "", line);
    if (line !== earlier[index]) markChanged(item).append(element("del", "", earlier[index]));
    return item;
  });
  const palette = element("li");
  const pegs = drawPegs(element("span", "pegs"), coloursOf(rules), rules);
  palette.append(Object.assign(pegs, { role: "img", ariaLabel: pegNames(coloursOf(rules), rules) }));
  if (before && before.palette !== rules.palette) markChanged(palette);
  const list = element("ul");
  list.append(palette, ...items);
  target.replaceChildren(element("h2", "", gameTitle(preset)), list);
}

/** @param {HTMLElement} item */
function markChanged(item) {
  item.className = "changed";
  item.prepend(element("span", "spoken", `${_("Changed:")} `));
  return item;
}
