// Which day is the reader's today: the server's clock, read in the device's time zone.

import { $$, embedded } from "../lib/dom.js";
import { dayOf } from "./calendar.js";

const TICK_MS = 1000;

/** @type {number | undefined} */
let skew;

/** Shows the parts that are for today, and gives the time. */
export function showToday() {
  skew ??= 1000 * embedded("server-time") - Date.now();
  const now = new Date(Date.now() + skew);
  const [today, parts] = [dayOf(now), $$("[data-if-today]")];
  // A page that has been open for long has no part for today, and keeps its last one.
  if (parts.some(({ dataset }) => dataset.ifToday === today)) {
    for (const part of parts) part.hidden = part.dataset.ifToday !== today;
  }
  return now;
}

/** Does that and calls `draw`, now and every second. @param {(today: string, now: Date) => void} draw */
export function followToday(draw) {
  const tick = () => {
    const now = showToday();
    draw(dayOf(now), now);
  };
  tick();
  setInterval(tick, TICK_MS);
}
