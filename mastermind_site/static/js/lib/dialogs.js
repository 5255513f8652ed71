// Dialogs, questions and passing notices.

import { $, $$, closest, element } from "./dom.js";

const TOAST_MS = 4500;
/** The docked chat is an open dialog too, but not a modal one. */
const MODAL = "dialog[open]:not(.docked)";

/** @returns {HTMLDialogElement | null} */
export function openModal() {
  return document.querySelector(MODAL);
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = /** @type {HTMLDialogElement} */ ($(`#${id}`));
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of $$(MODAL)) /** @type {HTMLDialogElement} */ (dialog).close();
}

/** True for yes, false for no, and null if the question was dismissed.
 * @param {string} question @param {string} yes @param {string} [no] @returns {Promise<boolean | null>} */
export function confirmed(question, yes, no) {
  const refusal = $("#confirm [value=no]");
  $("#question").textContent = question;
  $("#confirm [value=yes]").textContent = yes;
  refusal.textContent = no ?? refusal.dataset.label ?? "";
  const dialog = openDialog("confirm");
  dialog.returnValue = "";
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue ? dialog.returnValue === "yes" : null);
    dialog.addEventListener("close", answer, { once: true });
  });
}

/** It shows over the top bar, so that it covers nothing of the game.
 * @param {string} text @param {"" | "glimpse"} [kind] A glimpse is cut to two lines. */
export function toast(text, kind = "") {
  const note = element("p", kind, text);
  // Nothing shows above an open dialog but what is inside it.
  const holder = $("#toast");
  const home = openModal() ?? document.body;
  if (holder.parentNode !== home) home.append(holder);
  holder.replaceChildren(note);
  setTimeout(() => note.remove(), Math.max(TOAST_MS, 70 * Math.min(text.length, 120)));
}

/** `data-opens` and `data-closes` buttons, and a tap on the backdrop. */
export function bindDialogs() {
  document.addEventListener("click", (event) => {
    const opens = closest(event, "[data-opens]")?.dataset.opens;
    if (opens) openDialog(opens);
    else if (closest(event, "[data-closes]") || isOnBackdrop(event)) closeDialogs();
  });
  // Move the toast out of a dialog that closes, so that it stays visible.
  document.addEventListener("close", () => (openModal() ?? document.body).append($("#toast")), true);
}

/** @param {MouseEvent} event */
function isOnBackdrop({ target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
