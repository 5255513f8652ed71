// The player's page: opening a link, copying a new one, and asking before anything ends.

import { localiseDates } from "../lib/dates.js";
import { isIphoneTab } from "../lib/device.js";
import { askFirst } from "../lib/dialogs.js";
import { $ } from "../lib/dom.js";
import { copy } from "../lib/sharing.js";

/** A link's token is in the fragment, so that no server's log has it. The answer only asks. */
function openLink() {
  if (!location.hash.startsWith("#link=")) return;
  const field = /** @type {HTMLInputElement} */ ($("#paste [name=link]"));
  field.value = location.href;
  history.replaceState(null, "", location.pathname);
  field.form?.submit();
}

export function player() {
  const link = /** @type {HTMLInputElement | null} */ (document.getElementById("player-link"));
  if (link) {
    link.addEventListener("focus", () => link.select());
    $("#copy-link").addEventListener("click", () => copy(link.value));
  }
  $("#install-steps").hidden = !isIphoneTab();
  if (location.hash === "#install") $("h1").after($("#install-steps"));
  localiseDates(document);
  document.addEventListener("submit", askFirst);
  addEventListener("hashchange", openLink);
  openLink();
}
