// Taps and clicks on the board and the palette, as intents.

import { $, closest, indexOf } from "../../lib/dom.js";

const DOUBLE_TAP_MS = 400;

/** Binds the palette, and returns the tap handler for the board.
 * @param {Editor} page @param {string} [onNumber] What a tap on a played row's number does. */
export function bindTaps(page, onNumber = "copy-row") {
  /** @param {MouseEvent} event @param {string} intent */
  const chosen = (event, intent) => {
    const choice = closest(event, "button");
    const peg = choice ? page.scene().draft?.choices[indexOf(choice)] : undefined;
    if (peg !== undefined) page.act({ do: intent, peg });
  };
  $("#palette").addEventListener("click", (event) => chosen(event, "choose"));
  $("#palette").addEventListener("contextmenu", (event) => {
    if (!page.scene().notes) return;
    event.preventDefault();
    chosen(event, "mark");
  });
  // A click leaves the focus on the dock, so that Enter sends the row and doesn't repeat the click.
  $("#play").addEventListener("mousedown", (event) => {
    if (!closest(event, "button")) return;
    event.preventDefault();
    $("#dock").focus({ preventScroll: true });
  });

  let last = { hole: -1, at: 0 };
  /** @param {{part: string, row: number, hole: number, at: number}} tap */
  return ({ part, row, hole, at }) => {
    if (part === "tray") page.act({ do: "backspace" });
    if (part === "keys") page.act({ do: "change-keys", row });
    if (part === "peg") page.act({ do: "copy-peg", row, from: hole });
    if (part === "row") page.act({ do: onNumber, row });
    if (part !== "hole") return;
    // Phones send no `dblclick` that one could rely on.
    const { draft, noting } = page.scene();
    const twice = hole === last.hole && at - last.at < DOUBLE_TAP_MS;
    last = { hole: twice ? -1 : hole, at };
    if (!(twice && noting)) page.act({ do: twice && draft?.cursor === hole ? "remove" : "select", hole });
  };
}
