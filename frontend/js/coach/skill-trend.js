// Completes the solo record's charts, and the puzzles from a player's own games.
// The server draws them, and names the rounds that have no review yet: each as `MATCH` or `MATCH/ROUND`.

import { $$ } from "../lib/dom.js";
import { fetchWithin } from "../lib/requests.js";
import { fetchReview } from "./fetch-review.js";

const ANSWER_MS = 15_000;
const RETRY_MS = 2000;
/** Slow reviews are shown as they come, and quick ones together. */
const REDRAW_MS = 1000;

/** @param {ParentNode} within */
export async function completeTrends(within) {
  for (const trend of $$("[data-unreviewed]", within)) {
    const rounds = (trend.dataset.unreviewed ?? "").split(" ");
    let drawnAt = performance.now();
    for (const round of rounds) {
      if (!trend.isConnected) return;
      const [matchId, number = 1] = round.split("/");
      await fetchReview(matchId, Number(number));
      if (round !== rounds.at(-1) && performance.now() - drawnAt < REDRAW_MS) continue;
      await redraw(trend);
      drawnAt = performance.now();
    }
  }
}

/** @param {HTMLElement} trend */
async function redraw(trend) {
  for (;;) {
    const response = await fetchWithin(ANSWER_MS, trend.dataset.source ?? "");
    const html = response?.ok ? await response.text().catch(() => null) : null;
    if (html !== null) {
      const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(".trend, .own-puzzles");
      if (fresh) trend.replaceChildren(...fresh.childNodes);
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
