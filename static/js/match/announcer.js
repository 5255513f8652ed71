// Tells a screen reader what changed on the boards. The status line speaks for itself.

import { $, element } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { pegNames, rowText } from "../lib/pegs.js";
import { nameOf } from "./wording.js";

const KEPT_LINES = 6;

/** What was last said of each row and code; null until the first drawing, which is no news.
 * @type {Map<string, string> | null} */
let said = null;

/** @param {string} text */
export function announce(text) {
  const log = $("#announcer");
  log.append(element("p", "", text));
  while (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}

/** @param {Scene} scene */
export function announceChanges({ view, rounds }) {
  const lines = new Map(rounds.flatMap((round) => linesOf(view, round)));
  for (const [place, line] of lines) {
    if (said && said.get(place) !== line) announce(line);
  }
  said = lines;
}

/** @param {View} view @param {Round} round @returns {[string, string][]} */
function linesOf(view, round) {
  const who = round.breaker === view.you ? "" : `${nameOf(view, round.breaker)}. `;
  const lines = round.rows.filter((row) => !row.unconfirmed).map((row, index) => who + rowText(row, index + 1, view.rules));
  if (round.phase === "over" && round.code) lines.push(_("The code: %(pegs)s", { pegs: pegNames(round.code, view.rules) }));
  return lines.map((line, index) => [`${round.number}.${index}`, line]);
}
