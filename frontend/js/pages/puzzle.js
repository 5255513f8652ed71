// A puzzle's link. It shows the board, and makes a match only when asked to.

import { showBoard } from "../board/board.js";
import { $, setText } from "../lib/dom.js";
import { startPractice } from "../lib/starting.js";
import { positionIn } from "../position/address.js";
import { asJson } from "../position/request.js";
import { holesText, repeatsText } from "../rules/text.js";

export function puzzle() {
  const position = positionIn(location.search);
  const { rules, rows, flaw } = position;
  setText($("#puzzle-flaw"), flaw);
  $("#solve").hidden = Boolean(flaw);
  if (flaw) return;
  showBoard($("#puzzle-board"), { rules, rows, length: rows.length + 1, code: null });
  setText($("#puzzle-rules"), [repeatsText(rules), ...(rules.blanks ? [holesText(rules)] : [])].join(" · "));
  $("#solve").addEventListener("click", async () => {
    setText($("#puzzle-flaw"), await startPractice("/puzzle/", { position: asJson(position) }));
  });
}
