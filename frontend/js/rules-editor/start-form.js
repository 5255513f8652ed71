// The rules editor inside a form that starts a match or a challenge.

import { closeDialogs } from "../lib/dialogs.js";
import { $, $$, embedded } from "../lib/dom.js";
import { newOnce } from "../lib/facts.js";
import { keepForm } from "../lib/forms.js";
import { fieldsOf } from "./fields.js";
import { RulesForm } from "./form.js";

/** Version 2 stored "both at once, with a clock" as a choice of its own. */
const RENAMED = { "turns=timed": "turns=together" };

/** The server gives one match for each `once` value. After Back, a new value lets the form start another. */
function renewForms() {
  const once = newOnce();
  for (const field of $$("[name=once]")) field.setAttribute("value", once);
}

export function bindStartForm() {
  const form = /** @type {HTMLFormElement} */ ($("[data-rules]"));
  // On a slow line, some choices may have been made before this script arrived.
  const cards = ["preset", "escape", "way"].flatMap((name) => fieldsOf(form, name));
  const early = cards.filter((field) => field.checked && !field.defaultChecked);
  const rulesForm = new RulesForm(form);
  if (form.dataset.ownSeat === "red") rulesForm.handicap.own = "red";
  rulesForm.fill(embedded("rules"));
  if (keepForm(form, RENAMED)) {
    rulesForm.handicap.keepCoach();
    rulesForm.resume();
  } else {
    for (const field of early) {
      Object.assign(field, { checked: true }).dispatchEvent(new Event("change", { bubbles: true }));
    }
  }
  $("[name=tuned]", form).setAttribute("value", "1");

  const refusal = form.querySelector("[data-rules-error]");
  if (refusal && !rulesForm.check()) refusal.remove(); // `check` has shown the same error beside its field

  for (const done of $$("footer [type=button]", form)) {
    done.addEventListener("click", () => rulesForm.check() && closeDialogs());
  }
  form.addEventListener("submit", (event) => {
    if (!rulesForm.check()) event.preventDefault();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) renewForms();
    rulesForm.resume(); // after Back, a browser restores fields without an event
  });
  return rulesForm;
}
