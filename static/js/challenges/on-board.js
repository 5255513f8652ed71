// Joins an attempt's match page to its challenge.

import { embedded } from "../lib/dom.js";
import { asAttempt } from "./attempt-scene.js";
import { follower, watch } from "./feed.js";

/** @param {Page} page */
export function bindAttempt(page) {
  /** @type {AboutAttempt} */
  const about = embedded("about-attempt");
  page.act({ do: "attempt", asAttempt: (/** @type {Scene} */ scene) => asAttempt(scene, about) });
  let reloading = false;
  // The next code ends every open attempt, so there is nothing to listen for until this one is over.
  let mayFollow = about.latest && !about.daily;
  page.on("drawn", () => {
    // The server has found that this reader may see the pegs now. A new page says so everywhere.
    if (!about.insider && page.scene().round?.code && !reloading) {
      reloading = true;
      location.reload();
    }
    if (!mayFollow || page.scene().state.view.phase !== "over") return;
    mayFollow = false;
    watch(about.id, follower(true));
  });
}
