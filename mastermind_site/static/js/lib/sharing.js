// Over plain http there is neither a clipboard API nor a share sheet, so both have a fallback.

import { openModal, toast } from "./dialogs.js";
import { closest } from "./dom.js";
import { _ } from "./i18n.js";

/** @param {string} text */
export async function copy(text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyBySelecting(text);
  }
  toast(copied ? _("Copied.") : _("This browser won’t copy. Select the text and copy it yourself."));
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.className = "spoken";
  (openModal() ?? document.body).append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  focused?.focus();
  return copied;
}

/** @param {string} text @param {string} [url] */
export async function share(text, url) {
  try {
    await navigator.share({ text, url });
  } catch (error) {
    const dismissed = error instanceof DOMException && error.name === "AbortError";
    if (!dismissed) await copy(url ? `${text} ${url}` : text);
  }
}

/** @param {string} url */
export function nudge(url) {
  share(_("Our Mastermind match is waiting for you!"), url);
}

/** Buttons with `data-nudge` hand a reminder with that link to the share sheet. */
export function bindNudges() {
  document.addEventListener("click", (event) => {
    const url = closest(event, "[data-nudge]")?.dataset.nudge;
    if (url) nudge(url);
  });
}
