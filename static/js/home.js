import { $, embedded } from "./lib/dom.js";
import { facts } from "./lib/facts.js";
import { RulesForm } from "./lib/rules-form.js";

const form = $("#start");
const card = /** @type {HTMLInputElement} */ ($("[name=preset]:checked", form));
// On a slow line, a card may have been picked before this script arrived.
new RulesForm(form).fill(card.defaultChecked ? embedded("rules") : facts.presets[card.value]);
$("[name=tuned]", form).setAttribute("value", "1");
