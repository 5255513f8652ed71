// The texts and styles of figures and hint marks, which a match needs only once a round has ended.

import { $, loadStyles } from "../lib/dom.js";
import { coachTexts } from "../lib/i18n.js";

const RETRY_MS = 2000;

/** @type {Promise<unknown> | undefined} */
let loading;

/** @returns {Promise<unknown>} */
function styles() {
  const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return loadStyles($("#stage").dataset.chartStyles).catch(() => pause().then(styles));
}

/** Never fails. A browser won't ask again for a module, so texts that were lost stay in English. */
export function recordAssets() {
  loading ??= Promise.allSettled([coachTexts(), styles()]);
  return loading;
}
