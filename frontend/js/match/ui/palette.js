// The dock's colours, or its two keys.

import { drawPeg } from "../../board/pieces.js";
import { $, button, element, resize, setAttributes, setClasses } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { choicesOf } from "../../rules/legal.js";
import { digitOf } from "../../rules/text.js";
import { colourText } from "../state/intents.js";

/** @param {Editing} scene @param {Rules} rules */
export function drawPalette({ task, draft, notes, noting, state }, rules) {
  const choices = choicesOf(rules).length;
  $("#dock").style.setProperty("--choices", String(choices));
  $("#dock").style.setProperty("--half", String(Math.ceil(choices / 2)));
  setAttributes($("#dock"), { "data-task": task });
  $("#palette").hidden = !draft;
  if (!draft) return;
  const palette = $("#palette");
  const keying = task === "keys";
  if (palette.classList.contains("keying") !== keying) palette.replaceChildren();
  setClasses(palette, { keying, noting });
  setAttributes(palette, { "aria-label": keying ? _("Keys") : _("Palette"), "data-repeats": "" });
  const hole = noting ? state.noteHole : draft.cursor;
  resize(palette, draft.choices.length, keying ? keyButton : colourButton).forEach((choice, index) => {
    const peg = draft.choices[index];
    setAttributes(choice, { "aria-keyshortcuts": digitOf(peg) });
    if (keying) return;
    drawPeg($(".peg", choice), peg, rules);
    const note = notes?.marks[String(peg)] ?? (notes?.holes[hole]?.includes(peg) ? "not-here" : null);
    setAttributes(choice, { "aria-label": colourText(peg, rules, notes), "data-note": note });
  });
}

function colourButton() {
  const made = button();
  made.append(element("span", "peg"));
  return made;
}

/** @param {number} index */
function keyButton(index) {
  const made = button("button");
  made.append(element("i", index ? "key white" : "key black"), index ? _("Wrong place") : _("Right place"));
  return made;
}
