// Small helpers for updating the page in place. Texts only ever go in as text.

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
  return Object.assign(document.createElement(tag), { className, textContent: text });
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
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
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
 * @param {HTMLElement} target @param {string | number} text */
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** Grow or shrink a list, keeping the children that stay, and their focus.
 * @param {HTMLElement} parent @param {number} count @param {(index: number) => HTMLElement} make */
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Unless the reader has asked for less motion.
 * @param {Element} target @param {Keyframe[]} frames @param {KeyframeAnimationOptions & {id: string}} options */
export function animate(target, frames, options) {
  if (!prefersStillness()) target.animate(frames, { easing: "ease-out", fill: "backwards", ...options });
}

/** Adds a style sheet, unless the page has it. @param {string | undefined} href */
export async function loadStyles(href = "") {
  if (document.querySelector(`link[href="${href}"]`)) return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  await new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(link.remove());
    document.head.append(link);
  });
}
