// The end of a match: who won, what next, and every round's board.

import { Board } from "../lib/board.js";
import { $, clone, resize, setText } from "../lib/dom.js";
import { drawPegs } from "../lib/pegs.js";
import { drawRematch } from "./rematch.js";
import { outcome, verdict, verdictDetail } from "./wording.js";

const CONFETTI = 18;

/** @type {Board[]} */
const boards = [];
let recordAsked = false;

/** @param {Scene} scene */
export function drawResult({ view }) {
  setText($("#verdict"), verdict(view));
  setText($("#verdict-detail"), verdictDetail(view));
  if (view.you && view.winner === view.you) celebrate(view.rules);
  drawRematch(view);
  if (view.you && view.rounds.length && !recordAsked) showRecord(view);
  const played = view.rounds.filter(({ code }) => code);
  resize($("#record"), played.length, roundRecord).forEach((article, index) => {
    const round = played[index];
    article.dataset.round = String(round.number);
    setText($("p", article), outcome(view, round));
    $(".buttons", article).hidden = !round.rows.length;
    $(".review", article).setAttribute("href", `rounds/${round.number}/review/`);
    boards[index].draw(round, view.rules, {});
  });
}

/** The solo record or the rivalry. The server draws it, and escapes the names in it. @param {View} view */
async function showRecord(view) {
  recordAsked = true;
  const response = await fetch(view.opponent === "solo" ? `/solo/?preset=${view.preset ?? ""}` : "rivalry").catch(() => null);
  recordAsked = Boolean(response);
  if (response?.ok) $("#so-far").innerHTML = await response.text();
}

/** @param {number} index */
function roundRecord(index) {
  boards[index] = new Board();
  const article = clone("record");
  $("p", article).after(boards[index].element);
  return article;
}

/** @param {Rules} rules */
function celebrate(rules) {
  const pegs = Array.from({ length: CONFETTI }, (_peg, index) => (index * 7) % rules.colours);
  [...drawPegs($("#confetti"), pegs, rules).children].forEach((peg, index) => {
    /** @type {HTMLElement} */ (peg).style.setProperty("--order", String((index * 7) % CONFETTI));
  });
}
