// The pages that set up a match: with a friend, on one device, against the computer, alone or for a group.

import { $, $$, embedded } from "../lib/dom.js";
import { keepForm } from "../lib/forms.js";
import { RulesForm } from "../rules/form.js";

const form = /** @type {HTMLFormElement} */ ($("[data-rules]"));

/** @param {Element} target */
function announceChange(target) {
  target.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The server gives one match for each `once` value. After Back, a new value lets the form start another. */
function renewForms() {
  const once = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const field of $$("[name=once]")) field.setAttribute("value", once);
}

// On a slow line, choices may have been made before this script arrived.
const inputs = [...form.querySelectorAll("input")];
const early = inputs
  .filter((field) => field.checked !== field.defaultChecked && (field.checked || field.type === "checkbox"))
  .map((field) => ({ field, checked: field.checked }));
const typed = inputs
  .filter((field) => field.matches(".stepper input") && field.value)
  .map((field) => ({ field, value: field.value }));
export const rulesForm = new RulesForm(form);
rulesForm.fill(embedded("rules"));
if (keepForm(form)) {
  rulesForm.handicap.keepCoach();
  rulesForm.resume();
}
for (const { field, checked } of early) announceChange(Object.assign(field, { checked }));
for (const { field, value } of typed) if (field.value !== value) announceChange(Object.assign(field, { value }));
$("[name=tuned]", form).setAttribute("value", "1");

if (form.querySelector("[name=other_name]")) {
  const [own, theirs] = /** @type {HTMLInputElement[]} */ ($$(".pair input", form));
  const showNames = () => rulesForm.handicap.name(own.value.trim(), theirs.value.trim());
  form.addEventListener("input", showNames);
  showNames();
}

const refusal = form.querySelector("[data-rules-error]");
if (refusal && !rulesForm.check()) refusal.remove(); // `check` has shown the same error beside its field

form.addEventListener("submit", (event) => {
  if (!rulesForm.check()) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) renewForms();
  rulesForm.resume(); // after Back, a browser restores fields without an event
});
