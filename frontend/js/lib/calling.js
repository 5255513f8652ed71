// The tab's title and icon say that somebody waits for this player.

import { $ } from "./dom.js";
import { _ } from "./i18n.js";

/** @returns {(called: boolean) => void} */
export function bindCalling() {
  const icon = /** @type {HTMLLinkElement} */ ($("#icon"));
  const quiet = { title: document.title, icon: icon.href };
  return (called) => {
    const title = called ? `● ${_("Your move")} · ${quiet.title}` : quiet.title;
    if (document.title === title) return;
    document.title = title;
    icon.href = (called && icon.dataset.calling) || quiet.icon;
  };
}
