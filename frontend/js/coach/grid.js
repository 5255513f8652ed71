// A round as text to share. It has only the keys, so it gives no colour away.

import { isYou } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { unmarked } from "../lib/verbatim.js";
import { nameOf } from "../match/state/wording.js";
import { presetOf } from "../rules/legal.js";
import { gameTitle, sizeText } from "../rules/text.js";

const HINT = "💡";
/** Black and white would each vanish in some chat. These differ in shape too, and the dot takes the text's colour. */
const SIGNS = { black: "🟩", white: "🟡", none: "·" };

/** @param {Pick<Round, "rules" | "rows" | "hinted">} round */
export function gridLines({ rules, rows, hinted }) {
  return rows.map(({ black, white }, index) => {
    const keys = [...Array(black ?? 0).fill(SIGNS.black), ...Array(white ?? 0).fill(SIGNS.white)];
    return keys.join("") + SIGNS.none.repeat(rules.pegs - keys.length) + (hinted.includes(index + 1) ? HINT : "");
  });
}

/** @param {View} view @param {Round} round @param {Source} [source] */
export function grid(view, round, source) {
  const { rules, rows, solved, hints } = round;
  const preset = presetOf(rules);
  const heading = [
    "Mastermind",
    round.maker && !isYou(view, round.breaker) && nameOf(view, round.breaker),
    source?.title ?? (view.practice && _("Practice")),
    view.rules.handicap && !preset ? sizeText(rules) : gameTitle(preset),
    `${solved ? rows.length : "X"}/${rules.rows}`,
    hints && `${HINT}${hints}`,
  ];
  return [unmarked(heading.filter(Boolean).join(" · ")), ...gridLines(round), ...(source ? [source.url] : [])].join(
    "\n",
  );
}
