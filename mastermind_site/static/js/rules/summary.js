// The rules that are folded away in the form, listed so that nobody starts a match by a rule they can't see.

import { facts } from "../lib/facts.js";
import { fieldsOf } from "./fields.js";
import { presetOf, sameRules, usualKeys } from "./legal.js";
import { drawRules } from "./list.js";

/** @param {HTMLElement} form @param {Rules | null} rules Null while the form is refused. */
export function drawSummary(form, rules) {
  const summary = /** @type {HTMLElement | null} */ (form.querySelector("[data-summary]"));
  if (!summary) return;
  summary.hidden = true;
  if (!rules) return;
  // Help has a section of its own, which opens when there is any.
  const keys = fieldsOf(form, "keys").length ? rules.keys : usualKeys(rules);
  const listed = /** @type {Rules} */ ({ ...rules, keys, handicap: null, coach: "nobody" });
  summary.hidden = cardsSay(form, listed);
  drawRules(summary, listed, { brief: true, alone: summary.dataset.summary === "alone" });
}

/** Whether the cards that are always in sight say all of these rules. @param {HTMLElement} form @param {Rules} rules */
function cardsSay(form, rules) {
  const preset = presetOf(rules);
  if (!preset || !form.querySelector(".games :checked")) return false;
  const pace = /** @type {HTMLElement | null} */ (form.querySelector(".paces [name=turns]:checked"));
  const said =
    pace && !pace.closest("details") ? ["turns", "equal_turns", ...(pace.dataset.turns ? ["clock"] : [])] : [];
  return sameRules(rules, { ...facts.presets[preset], keys: usualKeys(rules) }, said);
}
