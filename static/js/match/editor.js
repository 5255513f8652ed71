// Draws the draft, the palette and the main button.

import { sizeFor } from "../lib/board.js";
import { $, element, resize, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { COVERED, digitOf, drawPeg, keysText, OPEN, pegName } from "../lib/pegs.js";
import { preferences } from "../lib/preferences.js";
import { BLACK, Draft, WHITE } from "./draft.js";
import { notes } from "./notes.js";
import { callingBoard } from "./scene.js";
import { isSending, session } from "./session.js";
import { callFor, nameOf } from "./wording.js";

const FINGER = 40;

/** Something that went wrong with this very draft; it shows until the draft or its obstacle changes. */
let complaint = { about: "", text: "" };

/** @param {Draft} draft */
const signature = (draft) => JSON.stringify([draft.command(), draft.cursor, obstacle(draft)]);

/** @param {Draft} draft @param {string} text */
export function complain(draft, text) {
  complaint = { about: signature(draft), text };
}

/** Why the main button won't work just now, or "". @param {Draft} draft */
export function obstacle(draft) {
  const { round } = draft;
  if (isSending(draft.command().type, round.number)) return _("Sending…");
  if (draft.task === "guess" && round.phase !== "guessing") {
    const name = nameOf(session.view, round.maker);
    return round.phase === "coding"
      ? _("%(name)s hasn’t hidden the code yet.", { name })
      : _("The last row is still waiting for its keys.");
  }
  return draft.flaw();
}

/** While no row can be sent or is begun, the main button leads to the board that waits.
 * @param {Scene} scene @param {Draft} draft */
export function detour(scene, draft) {
  // Never with a full row, or keys that arrive under the finger would turn the press into a send.
  const open = draft.count(OPEN);
  const idle = open === draft.pegs.length || (open > 0 && draft.round.phase !== "guessing");
  return draft.task === "guess" && idle ? callingBoard(scene) : null;
}

/** @param {Scene} scene */
export function drawEditor(scene) {
  const draft = Draft.of(scene);
  $("#editor").hidden = !draft;
  if (!draft) return;
  if (draft.task !== "guess") notes.taking = false;
  sizeFor($("#editor"), draft.rules);
  drawHoles(draft);
  drawPalette(draft);
  $("#random").hidden = draft.task !== "code";
  Object.assign($("#notes"), { hidden: draft.task !== "guess", ariaPressed: String(notes.taking) });
  const labels = { code: _("Hide the code"), guess: _("Send row"), keys: _("Send keys") };
  const waiting = detour(scene, draft);
  const errand = waiting?.phase === "coding" ? _("Hide your code") : _("Place keys");
  setText($("#send"), waiting ? errand : labels[draft.task]);
  $("#send").ariaDisabled = String(!waiting && Boolean(obstacle(draft)));
  const urgent = complaint.about === signature(draft) ? complaint.text : "";
  $("#why").classList.toggle("urgent", Boolean(urgent));
  setText($("#why"), urgent || hint(draft, waiting));
}

/** @param {Draft} draft @param {Round | null} waiting */
function hint(draft, waiting) {
  if (notes.taking) return _("Tap a colour: once to cross it out, twice for certain.");
  if (waiting) return callFor(session.view, waiting);
  if (obstacle(draft) || draft.task !== "keys") return obstacle(draft);
  const [black, white] = [draft.count(BLACK), draft.count(WHITE)];
  return black + white ? keysText(black, white) : _("No keys yet. Their order doesn’t matter.");
}

/** What a hole shows: a covered code shows only that it is filled.
 * @param {Draft} draft @param {Peg} peg */
function disguised(draft, peg) {
  return draft.task === "code" && peg !== OPEN && preferences().covered ? COVERED : peg;
}

/** @param {Draft} draft @param {number} hole */
export function holeText(draft, hole) {
  return _("Hole %(hole)s: %(peg)s", { hole: hole + 1, peg: nameIn(draft, disguised(draft, draft.pegs[hole])) });
}

/** @param {Draft} draft @param {Peg} peg */
export function choiceText(draft, peg) {
  const note = draft.task === "guess" ? notes.of(draft.round)[String(peg)] : undefined;
  const name = nameIn(draft, peg);
  return note ? `${name}, ${note === "out" ? _("crossed out") : _("certain")}` : name;
}

/** @param {Draft} draft @param {Peg} peg */
function nameIn(draft, peg) {
  if (draft.task !== "keys" || peg === OPEN) return pegName(peg, draft.rules);
  return peg === BLACK ? _("Black key") : _("White key");
}

/** @param {HTMLElement} button @param {Draft} draft @param {Peg} peg */
function drawPiece(button, draft, peg) {
  const kind = draft.task === "keys" ? "key" : "peg";
  if (!button.firstElementChild?.classList.contains(kind)) button.replaceChildren(element("span", kind), "");
  const piece = $("span", button);
  if (kind === "peg") return drawPeg(piece, peg, draft.rules);
  piece.classList.toggle("black", peg === BLACK);
  piece.classList.toggle("white", peg === WHITE);
}

/** @param {number} index */
function button(index) {
  const made = Object.assign(element("button"), { type: "button" });
  made.dataset.index = String(index);
  return made;
}

/** @param {Draft} draft */
function drawHoles(draft) {
  const names = { code: _("Your code"), guess: _("Your row"), keys: _("Your keys") };
  $("#draft").ariaLabel = names[draft.task];
  resize($("#draft"), draft.pegs.length, button).forEach((hole, index) => {
    drawPiece(hole, draft, disguised(draft, draft.pegs[index]));
    hole.ariaLabel = holeText(draft, index);
    hole.ariaCurrent = String(index === draft.cursor);
    hole.tabIndex = index === Math.min(draft.cursor, draft.pegs.length - 1) ? 0 : -1;
  });
}

/** @param {Draft} draft */
function drawPalette(draft) {
  const { choices } = draft;
  const palette = $("#palette");
  // If the colours need two lines, the lines are of even length.
  const fits = choices.length * FINGER <= $("#editor").clientWidth;
  palette.style.setProperty("--across", String(fits ? choices.length : Math.ceil(choices.length / 2)));
  palette.classList.toggle("noting", notes.taking);
  const marks = draft.task === "guess" ? notes.of(draft.round) : {};
  resize(palette, choices.length, button).forEach((choice, index) => {
    const peg = choices[index];
    drawPiece(choice, draft, peg);
    choice.ariaLabel = choiceText(draft, peg);
    choice.ariaKeyShortcuts = digitOf(peg);
    if (draft.task === "keys" && choice.lastChild) choice.lastChild.textContent = nameIn(draft, peg);
    const note = marks[String(peg)];
    if (note) choice.dataset.note = note;
    else delete choice.dataset.note;
  });
}
