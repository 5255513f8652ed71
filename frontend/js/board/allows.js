// What a code may hold, as pegs: two of one colour, and an empty one. Each has a sign for yes or no.
// Under Escape, one peg turns into another.

import { element, setAttributes } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { holesText, repeatsText } from "../rules/text.js";
import { drawPegs } from "./pieces.js";

/** @param {HTMLElement} target @param {Rules} rules @param {boolean} mayEscape */
export function drawAllows(target, rules, mayEscape) {
  const { pegs, max_same: limit, blanks, palette } = rules;
  const escapes = mayEscape ? [_("Escape: the maker may slip away to a spare code, once")] : [];
  const label = [repeatsText(rules), holesText(rules), ...escapes].join(". ");
  if (target.dataset.drawn === label + palette) return;
  /** @param {Peg[]} shown @param {string} sign */
  const line = (shown, sign) => {
    const drawn = drawPegs(element("span", "pegs"), shown, rules);
    setAttributes(drawn, { "data-sign": sign, "aria-hidden": true });
    return drawn;
  };
  const twice = palette === "board" ? 2 : 0; // red in either palette
  const repeats = line([twice, twice], limit === 1 ? "✕" : limit === pegs ? "✓" : `≤${limit}`);
  target.replaceChildren(repeats, ...(blanks ? [line([null], "✓")] : []));
  if (mayEscape) target.append(Object.assign(line([twice, twice + 1], "⇄"), { className: "pegs slips" }));
  setAttributes(target, { "data-drawn": label + palette, "aria-label": label, title: label });
}
