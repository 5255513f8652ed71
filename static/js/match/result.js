// The end of a match: who won, and every round's board.

import { Board } from "../lib/board.js";
import { $, element, resize, setText } from "../lib/dom.js";
import { drawPegs } from "../lib/pegs.js";
import { outcome, verdict, verdictDetail } from "./wording.js";

const CONFETTI = 18;

/** @type {Board[]} */
const boards = [];

/** @param {Scene} scene */
export function drawResult({ view }) {
  setText($("#verdict"), verdict(view));
  setText($("#verdict-detail"), verdictDetail(view));
  if (view.you && view.winner === view.you) celebrate(view.rules);
  const played = view.rounds.filter(({ code }) => code);
  resize($("#record"), played.length, roundRecord).forEach((article, index) => {
    setText($("p", article), outcome(view, played[index]));
    boards[index].draw(played[index], view.rules, {});
  });
}

/** @param {number} index */
function roundRecord(index) {
  boards[index] = new Board();
  const article = element("article");
  article.append(element("p"), boards[index].element);
  return article;
}

/** @param {Rules} rules */
function celebrate(rules) {
  const pegs = Array.from({ length: CONFETTI }, (_peg, index) => (index * 3) % rules.colours);
  [...drawPegs($("#confetti"), pegs, rules).children].forEach((peg, index) => {
    /** @type {HTMLElement} */ (peg).style.setProperty("--order", String((index * 7) % CONFETTI));
  });
}
