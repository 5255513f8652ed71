// Friends' results for a day: each one's grid, and a board that replays their rows when it is unfolded.

import { Board } from "../board/board.js";
import { gridLines } from "../coach/grid.js";
import { $, $$, prefersStillness, setText } from "../lib/dom.js";

const ROW_MS = 700;

/** @param {HTMLElement} part @param {Rules} rules */
export function drawFriendsResults(part, rules) {
  for (const result of /** @type {HTMLDetailsElement[]} */ ($$("[data-rows]", part))) {
    /** @type {Row[]} */
    const rows = JSON.parse(result.dataset.rows ?? "[]");
    if (!rows.length) continue;
    setText($(".grid", result), gridLines({ rules, rows, hinted: [] }).join("\n"));
    const board = new Board();
    const label = $("b", result).textContent ?? "";
    let playing = 0;
    /** @param {number} shown */
    const play = (shown) => {
      clearTimeout(playing);
      board.draw({ rules, rows: rows.slice(0, shown), length: rows.length, label });
      if (shown < rows.length && result.open) playing = setTimeout(play, ROW_MS, shown + 1);
    };
    result.append(board.element);
    result.addEventListener("toggle", () => play(prefersStillness() ? rows.length : 1));
  }
}
