// What the player can do at the board, whether by finger or by key.

import { $, replayAnimation } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { announce } from "./announcer.js";
import { Draft } from "./draft.js";
import { choiceText, complain, detour, holeText, obstacle } from "./editor.js";
import { notes } from "./notes.js";
import { askForRematch } from "./rematch.js";
import { currentScene, lookAt, moveOn } from "./scene.js";
import { changed, send } from "./session.js";

const SETTLING_MS = 450;

let settling = 0;

export function currentDraft() {
  return Draft.of(currentScene());
}

/** @param {Draft} draft @param {string} text */
function refuse(draft, text) {
  complain(draft, text);
  changed();
  replayAnimation($("#why"), "urgent");
  announce(text);
}

/** A choice from the palette. @param {Draft} draft @param {Peg} peg */
export function choose(draft, peg) {
  if (notes.taking) mark(draft, peg);
  else place(draft, peg);
}

/** @param {Draft} draft @param {Peg} peg */
export function place(draft, peg) {
  if (draft.full) return refuse(draft, _("The row is full. Select a hole to change it."));
  $("#dock").classList.remove("settling"); // a peg between two presses makes them two
  const hole = draft.cursor;
  draft.place(peg);
  announce(holeText(draft, hole));
}

/** @param {Draft} draft @param {Peg} peg */
export function mark(draft, peg) {
  notes.mark(draft.round, peg);
  announce(choiceText(draft, peg));
}

/** The main button: send the draft, go to the board that waits, or leave a finished round. */
export function proceed() {
  if ($("#dock").classList.contains("settling")) return;
  const scene = currentScene();
  const draft = Draft.of(scene);
  const waiting = draft && detour(scene, draft);
  if (draft && !waiting) return submit(draft);
  if (scene.task === "watch") return;
  settle();
  if (waiting) lookAt(waiting.number);
  else if (scene.view.opponent === "solo" && scene.view.you) askForRematch();
  else if (scene.second && scene.second.phase !== "over") lookAt(scene.second.number);
  else moveOn(scene);
}

/** @param {Draft} draft */
function submit(draft) {
  const reason = obstacle(draft);
  if (reason) return refuse(draft, reason);
  settle();
  $("#dock").dataset.sent = draft.task;
  draft.fill(draft.pegs, draft.cursor); // ties it to this row, if it was built for an earlier one
  send(draft.command(), (reply) => {
    if (reply.type === "error") refuse(currentDraft() ?? draft, reply.message);
    else if (draft.task !== "guess") lookAt(0);
  });
}

/** A press changes what the main button does, so the second half of a double tap must miss it. */
function settle() {
  delete $("#dock").dataset.sent;
  $("#dock").classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => $("#dock").classList.remove("settling"), SETTLING_MS);
}
