// A challenge's page: its code under the cover, the way in, and the results.

import { Board } from "../board/board.js";
import { drawPegs } from "../board/pieces.js";
import { whenCodeShows, whenItCloses } from "../challenges/closing.js";
import { showResults } from "../challenges/live-results.js";
import { $, $$, embedded, setAttributes, setText } from "../lib/dom.js";
import { share } from "../lib/sharing.js";

const LINES = 40;

export function challenge() {
  /** @type {[ChallengeView, Reader]} */
  const [view, reader] = [embedded("results"), embedded("reader")];
  const board = new Board();
  /** @param {Peg[] | null} code */
  const show = (code) => board.draw({ rules: view.rules, rows: [], code });

  $("#code").append(board.element);
  show(view.code);
  // Covered until it is asked for, since a friend who hasn't played may be looking on.
  for (const toggle of $$("#show-code")) {
    board.lair.corner.append(toggle);
    toggle.addEventListener("click", () => {
      const lifting = toggle.matches("[aria-pressed=false]");
      setAttributes(toggle, { "aria-pressed": lifting });
      show(lifting ? reader.code : null);
    });
  }
  for (const sender of $$("[data-share]")) {
    const url = $("#challenge-link").getAttribute("value") ?? "";
    sender.addEventListener("click", () => share(sender.dataset.share ?? "", url));
  }
  for (const holder of $$("#previous-code")) drawPegs(holder, embedded("previous").code, embedded("previous").rules);
  showResults(view, reader, {
    most: LINES,
    drawn({ closes_at: closesAt }) {
      const words = reader.code || reader.leads ? whenItCloses : whenCodeShows;
      for (const note of $$("#closing")) setText(note, closesAt ? words(closesAt) : "");
    },
  });
}
