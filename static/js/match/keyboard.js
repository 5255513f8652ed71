// The keys listed under "Playing by keyboard".

import { openDialog } from "../lib/dialogs.js";
import { $, $$ } from "../lib/dom.js";
import { digitOf } from "../lib/pegs.js";
import { preferences } from "../lib/preferences.js";
import { choose, currentDraft, proceed } from "./actions.js";
import { announce } from "./announcer.js";
import { holeText } from "./editor.js";
import { notes } from "./notes.js";
import { currentScene, lookAt } from "./scene.js";

/** @typedef {NonNullable<ReturnType<typeof currentDraft>>} Draft */

/** @type {Record<string, (draft: Draft) => void>} */
const EDITS = {
  ArrowLeft: (draft) => draft.select(draft.cursor - 1),
  ArrowRight: (draft) => draft.select(draft.cursor + 1),
  ArrowUp: (draft) => draft.cycle(-1),
  ArrowDown: (draft) => draft.cycle(1),
  Backspace: (draft) => draft.backspace(),
  Delete: (draft) => draft.remove(Math.min(draft.cursor, draft.pegs.length - 1)),
};

export function bindKeyboard() {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("input, select, textarea, #talk") || document.querySelector("dialog:modal")) return;
    if (handled(event, target)) event.preventDefault();
  });
}

/** The number row of a Czech or Slovak keyboard types letters, so go by its position.
 * @param {KeyboardEvent} event */
function keyOf({ key, code, shiftKey }) {
  if (/^Digit\d$/.test(code) && !shiftKey) return code.slice(-1);
  return key.length === 1 ? key.toLowerCase() : key;
}

/** @param {KeyboardEvent} event @param {HTMLElement} target */
function handled(event, target) {
  const key = keyOf(event);
  if (key.length === 1 && !preferences().shortcuts) return false;
  if (key === "?") return Boolean(openDialog("shortcuts"));
  const scene = currentScene();
  if (scene.screen !== "play") return false;
  if (key === "Enter") {
    if (target.closest("button, a, summary") && !target.closest("#draft")) return false;
    if (!event.repeat) proceed();
  } else if (key === "b" && scene.second) {
    lookAt(scene.second.number);
  } else if (key === "n" && scene.task === "guess") {
    notes.toggle();
  } else {
    const scrolls = target.matches(".scroller") && ["ArrowUp", "ArrowDown"].includes(key);
    return !scrolls && edited(key, target);
  }
  return true;
}

/** @param {string} key @param {HTMLElement} target */
function edited(key, target) {
  const draft = currentDraft();
  const peg = draft?.choices.find((choice) => digitOf(choice) === key);
  if (!draft || (peg === undefined && !Object.hasOwn(EDITS, key))) return false;
  const inRow = Boolean(target.closest("#draft"));
  if (peg !== undefined) choose(draft, peg);
  else EDITS[key](draft);
  const hole = Math.min(draft.cursor, draft.pegs.length - 1);
  if (peg === undefined && !inRow) announce(holeText(draft, hole));
  (inRow ? $$("#draft button")[hole] : $("#dock")).focus({ preventScroll: true });
  return true;
}
