// The coach's markup is made by script and not in the page, which would carry it for everyone.

import { element } from "../lib/dom.js";

/** @template {HTMLElement} T @param {T} parent @param {(Node | string)[]} children */
export function holding(parent, ...children) {
  parent.append(...children);
  return parent;
}

/** @param {string} text */
export function spoken(text = "") {
  return element("span", "spoken", text);
}
