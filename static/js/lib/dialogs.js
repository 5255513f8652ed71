import { $, $$, element } from "./dom.js";

const TOAST_MS = 4500;

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = /** @type {HTMLDialogElement} */ ($(`#${id}`));
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of $$("dialog:modal")) /** @type {HTMLDialogElement} */ (dialog).close();
}

/** @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, yes) {
  $("#question").textContent = question;
  $("#confirm [value=yes]").textContent = yes;
  const dialog = openDialog("confirm");
  dialog.returnValue = "";
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @param {string} text @param {"" | "glimpse"} [kind] A glimpse is cut to one line. */
export function toast(text, kind = "") {
  const note = element("p", kind, text);
  // Nothing shows above an open dialog but what is inside it.
  const holder = $("#toast");
  const home = document.querySelector("dialog:modal") ?? document.body;
  if (holder.parentNode !== home) home.append(holder);
  holder.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** `data-opens` and `data-closes` buttons, and a tap on the backdrop. */
export function bindDialogs() {
  document.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (opens) openDialog(opens);
    else if (target.closest("[data-closes]") || isOnBackdrop(target, event)) closeDialogs();
  });
}

/** @param {HTMLElement} target @param {MouseEvent} event */
function isOnBackdrop(target, { clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
