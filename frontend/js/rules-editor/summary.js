// On a start page, the rules that its cards don't say, so that nobody starts a match by a rule they can't see.

import { drawRules } from "../board/rules-list.js";
import { element } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { sameRules, usualKeys } from "../rules/legal.js";
import { played } from "../rules/ways.js";
import { fieldsOf, held } from "./fields.js";

/** @param {HTMLElement} form @param {Rules | null} rules Null while the form is refused. @param {Sides} sides */
export function drawSummary(form, rules, sides) {
  const summary = /** @type {HTMLElement | null} */ (form.querySelector("[data-summary]"));
  if (!summary) return;
  if (!rules) {
    summary.hidden = false;
    delete summary.dataset.drawn;
    return summary.replaceChildren(element("p", "errors", _("These rules need correcting.")));
  }
  const listed = { ...rules, keys: fieldsOf(form, "keys").length ? rules.keys : usualKeys(rules) };
  const card = facts.presets[String(held(fieldsOf(form, "preset")))];
  const way = held(fieldsOf(form, "way"));
  summary.hidden = Boolean(card) && sameRules(listed, way ? played(String(way), card) : card, ["escape"]);
  const alone = summary.dataset.summary === "alone";
  drawRules(summary, listed, { length: "terse", alone, sides, withWay: Boolean(way) });
}
