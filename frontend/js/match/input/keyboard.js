// The keys listed under "Playing by keyboard", as intents.

import { $, $$, closest, openModal } from "../../lib/dom.js";
import { digitOf } from "../../rules/text.js";

/** @type {Record<string, Intent>} */
const EDITS = {
  ArrowLeft: { do: "step", by: -1 },
  ArrowRight: { do: "step", by: 1 },
  ArrowUp: { do: "cycle", by: -1 },
  ArrowDown: { do: "cycle", by: 1 },
  Backspace: { do: "backspace" },
  Delete: { do: "remove" },
  "-": { do: "choose", peg: null },
};

/** The key's meaning on any layout. The number row of a Czech keyboard types letters, and a
 * Cyrillic or Arabic one types no Latin letter at all, so those go by their position.
 * @param {{key: string, code: string, shiftKey: boolean}} event */
export function keyOf({ key, code, shiftKey }) {
  if (/^Digit\d$/.test(code) && !shiftKey) return code.slice(-1);
  if (/^[ -~]+$/.test(key)) return key.length === 1 ? key.toLowerCase() : key;
  if (/^Key[A-Z]$/.test(code)) return code.slice(-1).toLowerCase();
  return key === "؟" ? "?" : key;
}

/** @param {string} key @param {Editing} scene @returns {Intent | undefined} */
export function intentOf(key, { second, draft, notes, noting }) {
  if (key === "?") return { do: "open", dialog: "shortcuts" };
  if (key === "b" && second) return { do: "look", round: second.number };
  if (!draft) return undefined;
  if (notes && (key === "n" || (key === "Escape" && noting))) return { do: "notes" };
  if (notes && key === "p") return { do: "pin" };
  if (notes && key === "h") return { do: "hint" };
  const peg = draft.choices.find((choice) => digitOf(choice) === key);
  if (peg !== undefined) return { do: "choose", peg };
  return Object.hasOwn(EDITS, key) ? EDITS[key] : undefined;
}

/** @param {Editor} page */
export function bindKeyboard(page) {
  let inRow = false;
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (closest(event, "input, select, textarea, #talk") || openModal()) return;
    document.documentElement.classList.add("typed");
    const scene = page.scene();
    const key = keyOf(event);
    if (key.length === 1 && !scene.state.preferences.shortcuts) return;
    const editing = Boolean(closest(event, ".editor"));
    if (key === "Enter") {
      if (scene.screen !== "play" || (closest(event, "button, a, summary") && !editing)) return;
      event.preventDefault();
      return page.press(event.timeStamp);
    }
    const intent = intentOf(key, scene);
    if (!intent || (intent.do === "cycle" && closest(event, ".scroller") === event.target)) return;
    event.preventDefault();
    inRow = editing;
    if (!editing && scene.screen === "play") $("#dock").focus({ preventScroll: true });
    page.act(intent);
  });
  // In the row, the focus follows the selected hole.
  page.on("drawn", () => {
    if (inRow && !openModal()) $$(".editor [tabindex='0']")[0]?.focus({ preventScroll: true });
    inRow = false;
  });
}
