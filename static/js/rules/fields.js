// Reading and setting one rule's inputs.

import { setAttributes } from "../lib/dom.js";

/** A stepper without `min` or `max` has no limit on that side. @param {HTMLInputElement} field */
function rangeOf({ min, max }) {
  return { min: min ? +min : -Infinity, max: max ? +max : Infinity };
}

/** The value of a rule in the form. @param {HTMLInputElement[]} fields That rule's inputs. */
export function held(fields) {
  const field = fields.find((each) => each.type !== "radio" || each.checked);
  if (field?.type === "number") {
    const { min, max } = rangeOf(field);
    return Math.max(min, Math.min(Math.round(+field.value), max));
  }
  if (field?.type !== "checkbox") return field?.value;
  const { otherwise } = field.dataset;
  if (!otherwise) return field.checked;
  return field.checked ? field.value : otherwise;
}

/** @param {HTMLInputElement} field @param {unknown} value @param {number} [most] Where a stepper stops. */
export function hold(field, value, most = rangeOf(field).max) {
  if (field.type === "radio" || field.type === "checkbox") field.checked = value === true || value === field.value;
  else field.value = String(value);
  if (field.type !== "number") return;
  const least = rangeOf(field).min;
  setAttributes(/** @type {Element} */ (field.previousElementSibling), { "aria-disabled": +field.value <= least });
  setAttributes(/** @type {Element} */ (field.nextElementSibling), { "aria-disabled": +field.value >= most });
}

/** @param {ParentNode} form @param {string} name */
export function fieldsOf(form, name) {
  return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(`[name=${name}]`)]);
}
