// The daily code: before playing, and afterwards.

import { showBoard } from "../board/board.js";
import { sourceOf } from "../challenges/attempt-scene.js";
import { duration, secondsTo, secondsToMidnight } from "../challenges/calendar.js";
import { drawFriendsResults } from "../challenges/friends-results.js";
import { followToday } from "../challenges/today.js";
import { fetchReview } from "../coach/fetch-review.js";
import { grid, gridLines } from "../coach/grid.js";
import { $, $$, embedded, setAttributes, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { LiveParts } from "../lib/live.js";
import { share } from "../lib/sharing.js";

/** The view is that of the reader's own finished attempt.
 * @typedef {{day: string, rules: Rules, closed: boolean, view: View | null}} Day */

/** @param {Day} shown @param {string} today @param {Date} now */
function drawDay({ day, closed }, today, now) {
  const kind = closed || day < today ? "past" : day === today ? "today" : "future";
  for (const part of $$("[data-if-day]")) part.hidden = !part.dataset.ifDay?.includes(kind);
  for (const field of $$("[name=today]")) setAttributes(field, { value: today });
  for (const countdown of $$("#countdown")) setText(countdown, duration(secondsToMidnight(now)));
  for (const countdown of $$("#opens-in")) setText(countdown, duration(Math.max(0, secondsTo(day, now))));
  setAttributes($("#to-today"), { href: `/daily/${today}/` });
  setAttributes($("#other-day"), { max: today });
  const days = $$("#past-days li");
  const past = days.filter(({ dataset }) => (dataset.day ?? "") < today).slice(0, Number($("#past-days").dataset.most));
  for (const item of days) item.hidden = !past.includes(item);
}

/** @param {View} own @param {Source} source */
async function showResult(own, source) {
  const [round] = own.rounds;
  const { rules } = round;
  $("#share-grid").addEventListener("click", () => share(grid(own, round, source)));
  if (round.rows.length) {
    showBoard($("#own-board"), { rules, rows: round.rows, label: _("Your board") });
    setText($("#own-grid"), gridLines(round).join("\n"));
  }
  const { expert_rows: rows } = await fetchReview(own.id, 1);
  if (!rows) return;
  setText($("#expert-count"), rows.length);
  $("#expert").hidden = false;
  showBoard($("#expert"), { rules, rows });
}

export function daily() {
  /** @type {Day} */
  const shown = embedded("shown");
  const { day, rules, view } = shown;
  const { url = "", undated } = $("#day").dataset;
  new LiveParts((part) => drawFriendsResults(part, rules));
  let settled = undated === undefined;
  followToday((today, now) => {
    if (!settled) location.replace(`/daily/${today}/`);
    settled = true;
    drawDay(shown, today, now);
  });
  if (view) showResult(view, sourceOf({ id: day, url, daily: true, name: "" }, view));
  else showBoard($("#code"), { rules, rows: [], code: null });
  // A page that Back brings from memory doesn't know of the attempt since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
