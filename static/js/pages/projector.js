// A challenge for a whole room to see.

import { drawPegs } from "../board/pieces.js";
import { showResults } from "../challenges/live-results.js";
import { $, $$, embedded } from "../lib/dom.js";

const LINES = 100;
/** Of a list's type, as a share of the screen's height. The largest at which all lines fit is taken. */
const SCALES = [4, 3.4, 2.9, 2.5, 2.2, 1.9, 1.7, 1.5];

/** @type {ChallengeView} */
const view = embedded("results");

function fit() {
  for (const list of $$(".lines")) {
    // Totals have less room, and their first places matter most.
    for (const scale of list.closest("#totals") ? SCALES.slice(0, 4) : SCALES) {
      list.style.setProperty("--scale", String(scale));
      if (list.scrollHeight <= list.clientHeight) break;
    }
    list.tabIndex = list.scrollHeight > list.clientHeight ? 0 : -1;
  }
}

if (view.code) drawPegs($("#code"), view.code, view.rules).style.setProperty("--holes", String(view.rules.pegs));
showResults(view, embedded("reader"), { most: LINES, page: "projector/", drawn: fit });
addEventListener("resize", fit);
