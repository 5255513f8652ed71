// Small helpers for updating the page in place. Texts only ever go in as text.

import { piecesOf, unmarked } from "./verbatim.js";

/** The docked chat is an open dialog too, but not a modal one. */
export const MODAL = "dialog[open]:not(.docked)";

/** What `setText` last wrote. The page itself can't say, since a browser's translation rewrites it.
 * @type {WeakMap<HTMLElement, string>} */
const written = new WeakMap();

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement} */
export function $(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export function $$(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @returns {HTMLDialogElement | null} */
export function openModal() {
  return document.querySelector(MODAL);
}

/** @param {string} id @returns {any} */
export function embedded(id) {
  return JSON.parse($(`#${id}`).textContent ?? "null");
}

/** @param {string} name @returns {HTMLElement} */
export function clone(name) {
  const template = /** @type {HTMLTemplateElement} */ ($(`#${name}-template`));
  return /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
}

/** @param {string} tag @param {string} [className] @param {string} [text] */
export function element(tag, className = "", text = "") {
  const made = Object.assign(document.createElement(tag), { className });
  if (text) made.append(sentence(text));
  return made;
}

/** A text as one node, with users' own words in it marked as such. @param {string} text @returns {Node | string} */
export function sentence(text) {
  const pieces = piecesOf(text);
  if (pieces.length === 1) return text;
  /** @param {string} words */
  const own = (words) => Object.assign(document.createElement("bdi"), { textContent: words, translate: false });
  // A grid would lay the pieces out one by one, and a span would get the styles of its parent's spans.
  const whole = document.createElement("whole-sentence");
  whole.append(...pieces.map((piece, index) => (index % 2 ? own(piece) : piece)).filter(Boolean));
  return whole;
}

/** @param {string} [className] @param {string} [text] */
export function button(className = "", text = "") {
  return Object.assign(element("button", className, text), { type: "button" });
}

/** Set attributes, and remove those given as null. An equal one is left alone.
 * @param {Element} target @param {Record<string, string | number | boolean | null | undefined>} attributes */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== unmarked(String(value))) target.setAttribute(name, unmarked(String(value)));
  }
}

/** @param {Element} target @param {Record<string, unknown>} classes */
export function setClasses(target, classes) {
  for (const [name, on] of Object.entries(classes)) target.classList.toggle(name, Boolean(on));
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** @param {Element} child */
export function indexOf(child) {
  return [...(child.parentElement?.children ?? [])].indexOf(child);
}

/** Leaves an equal text alone, or a live region would say it again.
 * @param {HTMLElement} target @param {string | number} value */
export function setText(target, value) {
  const text = String(value);
  if ((written.get(target) ?? target.textContent) !== text) target.replaceChildren(...(text ? [sentence(text)] : []));
  written.set(target, text);
}

/** Grow or shrink a list, keeping the children that stay, and their focus.
 * @param {HTMLElement} parent @param {number} count @param {(index: number) => HTMLElement} make */
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Unless the reader has asked for less motion.
 * @param {Element} target @param {Keyframe[]} frames @param {KeyframeAnimationOptions & {id: string}} options */
export function animate(target, frames, options) {
  if (!prefersStillness()) target.animate(frames, { easing: "ease-out", fill: "backwards", ...options });
}

/** @param {string | HTMLElement} tag @param {string} className @param {HTMLElement[]} children */
export function group(tag, className, ...children) {
  const made = typeof tag === "string" ? element(tag) : tag;
  made.className = className;
  made.append(...children);
  return made;
}
