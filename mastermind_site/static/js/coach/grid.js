// A round as text to share. It has only the keys, so it gives no colour away.

import { _ } from "../lib/i18n.js";
import { presetOf } from "../rules/legal.js";
import { gameTitle, sizeText } from "../rules/text.js";

const HINT = "💡";

/** @param {View} view @param {Round} round @param {Source} [source] */
export function grid(view, { rules, rows, solved, hints, hinted }, source) {
  const lines = rows.map(({ black, white }, index) => {
    const keys = [...Array(black ?? 0).fill("⚫"), ...Array(white ?? 0).fill("⚪")];
    return keys.join("") + "➖".repeat(rules.pegs - keys.length) + (hinted.includes(index + 1) ? HINT : "");
  });
  const preset = presetOf(rules);
  const heading = [
    "Mastermind",
    source?.title ?? (view.practice && _("Practice")),
    view.rules.handicap && !preset ? sizeText(rules) : gameTitle(preset),
    `${solved ? rows.length : "X"}/${rules.rows}`,
    hints && `${HINT}${hints}`,
  ];
  return [heading.filter(Boolean).join(" · "), ...lines, ...(source ? [source.url] : [])].join("\n");
}
