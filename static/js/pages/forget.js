// "Forget me".

import { $ } from "../lib/dom.js";
import { forgetForms } from "../lib/forms.js";

const PATIENCE_MS = 10_000;

const form = $("#forget");
let sentAt = -Infinity;

// The answer to a second tap would say that there was nothing to remove.
form.addEventListener("submit", (event) => {
  if (event.timeStamp < sentAt + PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
// A name that was typed into a form is forgotten too.
if ("done" in form.dataset) forgetForms();
