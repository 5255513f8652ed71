// Taps and clicks on the board and the dock.

import { $ } from "../lib/dom.js";
import { openRow, pegNames } from "../lib/pegs.js";
import { prefer, preferences } from "../lib/preferences.js";
import { choose, currentDraft, mark, place, proceed } from "./actions.js";
import { announce } from "./announcer.js";
import { notes } from "./notes.js";

const DOUBLE_TAP_MS = 400;

/** @typedef {NonNullable<ReturnType<typeof currentDraft>>} Draft */

let lastTap = { hole: -1, at: 0 };

/** @param {string} area @param {string} selector
 * @param {(draft: Draft, target: HTMLElement, event: MouseEvent) => void} act @param {"click" | "contextmenu"} [type] */
function onTap(area, selector, act, type = "click") {
  $(area).addEventListener(type, (event) => {
    const target = /** @type {HTMLElement} */ (event.target).closest(selector);
    const draft = currentDraft();
    if (target instanceof HTMLElement && draft) act(draft, target, event);
  });
}

/** @param {Draft} draft @param {HTMLElement} inRow */
function playedPegs(draft, inRow) {
  return draft.round.rows[Number(inRow.closest(".row")?.getAttribute("data-row")) - 1].pegs;
}

export function bindTouch() {
  onTap("#palette", "button", (draft, { dataset }) => choose(draft, draft.choices[Number(dataset.index)]));
  onTap("#palette", "button", (draft, { dataset }, event) => {
    if (draft.task !== "guess") return;
    event.preventDefault();
    mark(draft, draft.choices[Number(dataset.index)]);
  }, "contextmenu");
  // Phones send no `dblclick` that one could rely on.
  onTap("#draft", "button", (draft, { dataset }, { timeStamp }) => {
    const hole = Number(dataset.index);
    const twice = hole === lastTap.hole && timeStamp - lastTap.at < DOUBLE_TAP_MS && draft.cursor === hole;
    lastTap = { hole: twice ? -1 : hole, at: timeStamp };
    if (twice) draft.remove(hole);
    else draft.select(hole);
  });
  onTap("#main-board", ".copyable .played .peg", (draft, peg) => {
    place(draft, playedPegs(draft, peg)[[...(peg.parentElement?.children ?? [])].indexOf(peg)]);
  });
  onTap("#main-board", ".copy", (draft, button) => {
    draft.fill(playedPegs(draft, button));
    announce(pegNames(draft.pegs, draft.rules));
  });
  onTap("#dock", "#clear", (draft) => draft.fill(openRow(draft.rules)));
  onTap("#dock", "#random", (draft) => draft.randomise());
  onTap("#dock", "#notes", () => notes.toggle());
  for (const id of ["#send", "#move-on"]) $(id).addEventListener("click", proceed);
  $("#stage").addEventListener("click", ({ target }) => {
    if (/** @type {HTMLElement} */ (target).closest(".cover")) prefer({ covered: !preferences().covered });
  });
  // A click leaves the focus on the dock, so that Enter sends the row and doesn't repeat the click.
  $("#play").addEventListener("mousedown", (event) => {
    if (!(/** @type {HTMLElement} */ (event.target).closest("button"))) return;
    event.preventDefault();
    $("#dock").focus({ preventScroll: true });
  });
}
