// The daily code: before playing, and afterwards.

import { Board } from "../board/board.js";
import { sourceOf } from "../challenges/attempt-scene.js";
import { duration, secondsToMidnight } from "../challenges/calendar.js";
import { followToday } from "../challenges/today.js";
import { fetchReview } from "../coach/fetch-review.js";
import { grid } from "../coach/grid.js";
import { $, $$, embedded, setAttributes, setText } from "../lib/dom.js";
import { share } from "../lib/sharing.js";

/** The view is that of the reader's own finished attempt. @type {{day: string, rules: Rules, closed: boolean, view: View | null}} */
const { day, rules, closed, view } = embedded("shown");
const { url = "", undated } = $("#day").dataset;
const board = new Board();

/** @param {string} today @param {Date} now */
function drawDay(today, now) {
  const kind = closed || day < today ? "past" : day === today ? "today" : "future";
  for (const part of $$("[data-if-day]")) part.hidden = !part.dataset.ifDay?.includes(kind);
  for (const field of $$("[name=today]")) setAttributes(field, { value: today });
  for (const countdown of $$("#countdown")) setText(countdown, duration(secondsToMidnight(now)));
  setAttributes($("#to-today"), { href: `/daily/${today}/` });
  setAttributes($("#other-day"), { max: today });
  const days = $$("#past-days li");
  const past = days.filter(({ dataset }) => (dataset.day ?? "") < today).slice(0, Number($("#past-days").dataset.most));
  for (const item of days) item.hidden = !past.includes(item);
}

/** @param {View} own */
async function showResult(own) {
  const source = sourceOf({ id: day, url, daily: true, name: "" }, own);
  $("#share-grid").addEventListener("click", () => share(grid(own, own.rounds[0], source)));
  const { expert_rows: rows } = await fetchReview(own.id, 1);
  if (!rows) return;
  setText($("#expert-count"), rows.length);
  $("#expert").hidden = false;
  $("#expert").append(board.element);
  board.draw({ rules, rows });
}

let settled = undated === undefined;
followToday((today, now) => {
  if (!settled) location.replace(`/daily/${today}/`);
  settled = true;
  drawDay(today, now);
});
if (view) showResult(view);
else {
  $("#code").append(board.element);
  board.draw({ rules, rows: [], code: null });
}
// A page that Back brings from memory doesn't know of the attempt since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
