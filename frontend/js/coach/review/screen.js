// The review of a round: a dialog over the match page, whose socket stays open.

import { button, closest, element, setAttributes, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { boardName } from "../../match/state/picture.js";
import { outcome } from "../../match/state/wording.js";
import { fetchReview } from "../fetch-review.js";
import { holding } from "../parts.js";
import { Bar } from "./bar.js";
import { Card } from "./card.js";
import { GradedBoard } from "./graded-board.js";
import { analyse, practise } from "./onward.js";
import { costliestRow, explainRow, marksOf, missedOnlyCode } from "./rows.js";
import { Scores } from "./scores.js";
import { explainScore, isByExpert, scoresOf, waitingText } from "./summary.js";

/** A round that ended early keeps some empty rows, to look like a board. */
const FEWEST_ROWS = 4;
/** Row 1 is at the bottom, so up is later. @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };

/**
 * @typedef {object} Reading How far one round's review has come, and where the reader is in it.
 * @property {RoundReview | null} review
 * @property {string} waiting
 * @property {string} refusal
 * @property {number} row 0 until one is chosen.
 * @property {Score | null} score The figure that is explained in place of the row.
 */

/** @param {Page} page @param {{open: (round: number) => void, leave: () => void}} address */
export function bindReview(page, address) {
  /** @type {Map<number, Reading>} */
  const readings = new Map();
  /** @type {Reading} */
  let reading;
  let number = 0;
  /** Whether the address has yet to learn that the review is closed. */
  let addressed = false;
  const round = () => page.scene().state.view.rounds[number - 1];

  const dialog = Object.assign(document.createElement("dialog"), { id: "review", className: "review" });
  const bar = new Bar(page, { open: address.open, close: () => dialog.close() });
  const scores = new Scores((score) => change({ score: score === reading.score ? null : score }));
  const board = new GradedBoard((row) => change({ row, score: null }));
  const card = new Card();
  const [onBoard, again, next] = [button("button", _("Analysis")), button("button"), button("button primary")];
  const middle = holding(element("div", "findings"), board.element, holding(element("div", "card-room"), card.element));
  const buttons = holding(element("div", "buttons"), onBoard, again, next);
  dialog.append(holding(element("div", "layout"), bar.element, scores.element, middle, buttons));
  setAttributes(dialog, { "aria-labelledby": bar.title.id });
  setAttributes(next, { "data-repeats": "" });
  document.body.prepend(dialog); // toasts go into the first open dialog, and this one is on top

  /** @param {Partial<Reading>} changes */
  function change(changes) {
    Object.assign(reading, changes);
    draw();
  }

  function draw() {
    const [{ view }, played] = [page.scene(), round()];
    const { review, row, score } = reading;
    const experts = review && score === "expert" ? review.expert_rows : null;
    const explanation = explanationOf(view, played, reading);
    if (explanation) card.explain(explanation, played.rules);
    else card.wait(reading.waiting);
    scores.draw(scoresOf(played, review), score);
    const rows = experts ?? played.rows;
    const solved = rows.at(-1)?.black === played.rules.pegs;
    board.draw(
      {
        rules: played.rules,
        rows,
        length: solved ? rows.length : Math.max(rows.length, Math.min(played.rules.rows, FEWEST_ROWS)),
        code: (!solved && played.code) || undefined,
        escaped: experts ? null : played.escaped,
        label: experts ? _("The expert’s game") : boardName(view, played),
      },
      experts
        ? { marks: null, hinted: [], chosen: 0 }
        : {
            marks: review ? marksOf(played, review, score === "skill") : [],
            hinted: played.hinted,
            chosen: row,
            cites: explanation?.cites,
          },
    );
    setAttributes(dialog, { "data-ready": review && "" });
    setAttributes(again, { "aria-disabled": Boolean(experts) || !played.code || (!row && played.rows.length > 0) });
    setText(again, missedOnlyCode(played, review, row) ? _("Solve as a puzzle") : _("Retry from here"));
    setAttributes(next, { "aria-disabled": !experts && !played.rows.length });
    setText(next, experts ? _("Back to the round") : _("Next row"));
  }

  /** @param {Reading} waiting */
  async function load(waiting) {
    const reply = await fetchReview(page.scene().view.id, number, (state, ahead) => {
      waiting.waiting = waitingText(state, ahead);
      if (dialog.open && waiting === reading) draw();
    });
    if (reply.code) waiting.refusal = reply.message;
    else waiting.review = /** @type {RoundReview} */ (reply);
    if (waiting.review?.rows.length) waiting.row ||= costliestRow(waiting.review);
    if (dialog.open && waiting === reading) draw();
  }

  /** @param {number} wanted 0 closes the review. */
  function show(wanted) {
    addressed = Boolean(page.scene().state.view.rounds[wanted - 1]?.ending);
    if (!addressed) return dialog.close();
    number = wanted;
    const known = readings.get(number);
    reading =
      known && !known.refusal
        ? known
        : { review: null, waiting: waitingText("working", 0), refusal: "", row: 0, score: null };
    readings.set(number, reading);
    if (reading !== known) load(reading);
    dialog.style.setProperty("--own-rows", String(round().rows.length)); // the expert's game moves no button
    bar.show(number);
    if (!dialog.open) {
      dialog.showModal();
      bar.title.focus();
    }
    draw();
  }

  again.addEventListener("click", () => {
    if (!again.matches("[aria-disabled=true]")) practise(page.scene().view, round(), reading.review, reading.row || 1);
  });
  onBoard.addEventListener("click", () => analyse(page.scene().view, round()));
  next.addEventListener("click", () => {
    const { length } = round().rows;
    change(reading.score === "expert" || !length ? { score: null } : { row: (reading.row % length) + 1, score: null });
  });
  dialog.addEventListener("keydown", (event) => {
    const [step, { length }] = [STEPS[event.key], round().rows];
    const scrolls = event.target === card.element && card.element.scrollHeight > card.element.clientHeight;
    if (!step || !length || scrolls || closest(event, "select") || event.altKey || event.metaKey) return;
    event.preventDefault();
    change({ row: Math.max(1, Math.min(reading.row + step, length)), score: null });
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return; // the event comes late, and Forward was quicker
    bar.show(0);
    // Two late events must not go back twice.
    if (addressed) address.leave();
    addressed = false;
  });
  return { show };
}

/** Null while the review is awaited. @param {View} view @param {Round} round @param {Reading} reading */
function explanationOf(view, round, { review, refusal, row, score }) {
  if (refusal) return /** @type {Explanation} */ ({ title: outcome(view, round), lines: [[refusal]] });
  if (!review) return null;
  return score || !row
    ? explainScore(score ?? "rows", view, round, review)
    : explainRow(round, review, row, isByExpert(view, round));
}
