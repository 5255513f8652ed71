// Dialogs and questions.

import { $, $$, closest, MODAL, setText } from "./dom.js";
import { placeToast } from "./toast.js";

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
  setText($("#question"), question);
  setText($("#confirm [value=yes]"), yes);
  setText(refusal, no ?? refusal.dataset.label ?? "");
  const dialog = openDialog("confirm");
  dialog.returnValue = "";
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue ? dialog.returnValue === "yes" : null);
    dialog.addEventListener("close", answer, { once: true });
  });
}

/** `data-opens` and `data-closes` buttons, and a tap on the backdrop. */
export function bindDialogs() {
  document.addEventListener("click", (event) => {
    const opens = closest(event, "[data-opens]")?.dataset.opens;
    if (opens) openDialog(opens);
    else if (closest(event, "[data-closes]") || isOnBackdrop(event)) closeDialogs();
  });
  // Move the toast out of a dialog that closes, so that it stays visible.
  document.addEventListener("close", placeToast, true);
}

/** @param {MouseEvent} event */
function isOnBackdrop({ target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

/** Asks before a form is sent, if the form or its button has a `data-question`. @param {SubmitEvent} event */
export async function askFirst(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = event.submitter ?? $("button", form);
  const question = button.dataset.question ?? form.dataset.question;
  if (!question) return;
  event.preventDefault();
  if (!(await confirmed(question, button.dataset.yes ?? button.textContent?.trim() ?? ""))) return;
  form.action = button.getAttribute("formaction") ?? form.action;
  form.submit();
}
