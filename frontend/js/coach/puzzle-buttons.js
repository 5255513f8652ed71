// What a puzzle's buttons do.

import { $, button } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { share } from "../lib/sharing.js";
import { startPractice } from "../lib/starting.js";
import { toast } from "../lib/toast.js";
import { asJson, askAnalysis } from "../position/request.js";
import { positionOf, puzzleLink } from "./puzzle.js";
import { showSteps } from "./steps/dialog.js";

/** @param {Page} page @param {HTMLFormElement} next */
export function bindPuzzle(page, next) {
  const round = () => page.scene().view.rounds[0];
  const send = () => share(_("One guess left. Can you find the code?"), new URL(puzzleLink(round()), page.url).href);
  page.handle("next-puzzle", () => next.submit());
  page.handle("try-puzzle", async () => {
    const refusal = await startPractice("/puzzle/", { position: asJson(positionOf(round())) });
    if (refusal) toast(refusal);
  });
  page.handle("send-puzzle", send);
  page.handle("puzzle-steps", async () => {
    const position = positionOf(round());
    const { reasoning, message } = await askAnalysis(position);
    if (reasoning) showSteps({ ...position, steps: reasoning, end: _("That is the whole code.") });
    else toast(message);
  });
  const inMenu = button("", _("Send to a friend"));
  inMenu.dataset.closes = "";
  inMenu.addEventListener("click", send);
  $("#menu .actions").prepend(inMenu);
}
