// Draws the analysis board, its findings and its dock.

import { Board } from "../board/board.js";
import { bindButtons, bindMainButton } from "../lib/buttons.js";
import { $, element, setAttributes, setClasses, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { bindTaps } from "../match/input/taps.js";
import { holeText } from "../match/state/intents.js";
import { drawPalette } from "../match/ui/palette.js";
import { addressOf } from "../position/address.js";
import { choicesOf, openRow, presetOf } from "../rules/legal.js";
import { gameTitle } from "../rules/text.js";
import { inHand } from "./bench.js";
import { findingsOf, headline } from "./findings.js";

/** An empty board has so many rows, to look like one. */
const FEWEST_ROWS = 5;

/** @typedef {{reply: Reply<Analysis> | undefined, trouble: string, complaint: string}} News */

/** @param {Editor} page */
export function bindScreen(page) {
  const board = new Board({ fills: true, inPlay: true, onTap: bindTaps(page, "change-row") });
  $("#main-board").append(board.element);
  const dock = [bindMainButton($("#main-button"), page), bindButtons($("#tools"), page, ({ tools }) => tools)];
  const card = $("#findings");
  let inCard = "";
  /** It stays, faint, until the next has come. @type {Peg[][]} */
  let possible = [];

  /** @param {import("./bench.js").Bench} bench @param {News} news */
  function drawFindings(bench, { reply, trouble }) {
    const [subject, problem] = [addressOf(bench) + (reply ? "" : trouble), reply?.message ?? trouble];
    const waits = !reply && !trouble;
    setAttributes(card, { "aria-busy": waits });
    if (waits || subject === inCard) return;
    inCard = subject;
    if (card.contains(document.activeElement)) card.focus();
    const found = reply && !reply.code ? findingsOf(reply, bench, page.act) : [element("p", "errors", problem)];
    card.replaceChildren(...found);
    card.scrollTop = 0;
  }

  /** @param {import("./bench.js").Bench} bench @param {News} news */
  return (bench, news) => {
    const [scene, { rules }, hand] = [page.scene(), bench, inHand(bench)];
    const analysis = news.reply?.code ? undefined : news.reply;
    if (analysis || possible.length !== rules.pegs) {
      possible = analysis?.possible ?? openRow(rules).map(() => choicesOf(rules));
    }
    if (news.complaint || news.reply || news.trouble) {
      setText($("#status"), news.complaint || (analysis ? headline(analysis) : _("No answer")));
    }
    setClasses($("#status"), { urgent: news.complaint || analysis?.left === 0, long: news.complaint });
    setClasses($("#play"), { stale: !analysis, ...(news.reply && { conflicting: analysis?.left === 0 }) });
    setText($("#choose-rules"), gameTitle(presetOf(rules)));
    setAttributes($("#choose-rules"), { "aria-label": `${_("Choose the rules")}: ${gameTitle(presetOf(rules))}` });
    drawFindings(bench, news);
    setClasses($("#dock"), { tall: choicesOf(rules).length > 9 });
    drawPalette(scene, rules);
    for (const draw of dock) draw(scene);
    const rows = [...bench.rows];
    if (hand?.draft.task === "keys") rows[hand.row - 1] = hand.played;
    const labels = hand?.draft.pegs.map((_peg, hole) => holeText(scene, hand.draft, hole)) ?? [];
    board.draw({
      rules,
      rows,
      length: Math.max(FEWEST_ROWS, rows.length, inHand({ ...bench, changing: null })?.row ?? 0),
      current: hand?.row,
      editor: hand && { ...hand.draft, labels, name: _("Your row") },
      copyable: hand?.draft.task === "guess",
      editable: true,
      possible: possible[0].length ? possible : undefined,
      clashes: analysis?.conflict,
    });
  };
}
