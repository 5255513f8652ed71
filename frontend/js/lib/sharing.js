// Over plain http there is neither a clipboard API nor a share sheet, so both have a fallback.

import { isInstalled, isIos } from "./device.js";
import { closest, openModal } from "./dom.js";
import { _ } from "./i18n.js";
import { toast } from "./toast.js";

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
    if (!isDismissal(error)) await copy(url ? `${text} ${url}` : text);
  }
}

/** Where pictures can't be shared, the text is. @param {HTMLCanvasElement} canvas @param {string} text */
export async function sharePicture(canvas, text) {
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const files = [new File([blob], "mastermind.png", { type: "image/png" })];
  if (!navigator.canShare?.({ files })) return share(text);
  try {
    await navigator.share({ files });
  } catch (error) {
    if (!isDismissal(error)) await copy(text);
  }
}

/** @param {unknown} error */
function isDismissal(error) {
  return error instanceof DOMException && error.name === "AbortError";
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

/** An app on iOS would show a download in its own window, with no way back. So it goes to the share sheet. */
export function bindDownloads() {
  /** Kept for a second tap, if the file came too late for the first to open the sheet. @type {File | null} */
  let fetched = null;
  document.addEventListener("click", async (event) => {
    const url = closest(event, "a[download]")?.getAttribute("href");
    if (!url || !(isIos() && isInstalled() && navigator.canShare)) return;
    event.preventDefault();
    const file = fetched ?? (await fetchFile(url).catch(() => null));
    fetched = null;
    if (!file) return toast(_("The server didn’t answer. Try again."));
    await navigator.share({ files: [file] }).catch(({ name }) => {
      if (name === "AbortError") return;
      fetched = file;
      toast(_("The file is ready. Tap again to save it."));
    });
  });
}

/** @param {string} url */
async function fetchFile(url) {
  const response = await fetch(url);
  if (!response.ok) return null;
  const blob = await response.blob();
  return new File([blob], url.slice(url.lastIndexOf("/") + 1), { type: blob.type });
}
