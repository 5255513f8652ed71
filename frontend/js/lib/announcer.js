// A page's log for screen readers.

import { $, element } from "./dom.js";

const KEPT_LINES = 6;

/** @param {string} text */
export function announce(text) {
  const log = $("#announcer");
  log.append(element("p", "", text));
  while (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}
