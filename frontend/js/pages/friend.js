// A friend's page.

import { fetchReview } from "../coach/fetch-review.js";
import { askFirst } from "../lib/dialogs.js";
import { $ } from "../lib/dom.js";
import { LiveParts } from "../lib/live.js";

/** Slow reviews are shown as they come, and quick ones together. */
const REDRAW_MS = 1500;

export function friend() {
  const parts = new LiveParts(() => setTimeout(completePlot));
  /** Each as `MATCH/ROUND`. @type {Set<string>} */
  const asked = new Set();
  let busy = false;
  const next = () =>
    $("#record")
      .dataset.unreviewed?.split(" ")
      .find((round) => round && !asked.has(round));

  /** Skill comes from the rounds' reviews, which the server makes only when it is asked. */
  async function completePlot() {
    if (busy) return;
    busy = true;
    let drawnAt = performance.now();
    for (let round = next(); round; round = next()) {
      asked.add(round);
      const [matchId, number] = round.split("/");
      await fetchReview(matchId, Number(number));
      if (next() && performance.now() - drawnAt < REDRAW_MS) continue;
      await parts.refresh();
      drawnAt = performance.now();
    }
    busy = false;
  }

  document.addEventListener("submit", askFirst);
}
