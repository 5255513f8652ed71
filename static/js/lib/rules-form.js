// Keeps a form's game cards and its single rules in step. The server judges whether they are legal.

import { $, $$ } from "./dom.js";
import { facts } from "./facts.js";
import { gameTitle, sizeText } from "./rules-text.js";

const FIELDS = Object.keys(facts.presets.standard);

export class RulesForm {
  /** @param {HTMLElement} form */
  constructor(form) {
    this.form = form;
    /** Pace switches that the player set themselves; picking a game leaves them be. */
    this.touched = new Set();
    this.shown = facts.presets.standard;
    form.addEventListener("change", (event) => this.#changed(/** @type {HTMLInputElement} */ (event.target)));
  }

  /** @returns {Rules} */
  read() {
    const entries = FIELDS.map((name) => [name, valueOf(this.#field(name))]);
    return /** @type {Rules} */ (Object.fromEntries(entries));
  }

  /** Show rules, keeping whatever in their pace was somebody's choice. @param {Rules} rules */
  fill(rules) {
    /** @type {Record<string, unknown>[]} */
    const [given, usual] = [rules, facts.presets[presetOf(rules) ?? "standard"]];
    this.touched = new Set(facts.pace.filter((name) => given[name] !== usual[name]));
    this.#show(rules);
  }

  /** @param {Rules} rules */
  #show(rules) {
    this.shown = rules;
    for (const [name, value] of Object.entries(rules)) {
      const field = this.#field(name);
      if (field.type === "checkbox") field.checked = value === true || value === field.value;
      else field.value = String(value);
    }
    const preset = presetOf(rules);
    for (const card of /** @type {HTMLInputElement[]} */ ($$("[name=preset]", this.form))) {
      card.checked = card.value === preset;
    }
    for (const part of $$("[data-only]", this.form)) part.hidden = part.dataset.only !== rules.scoring;
    $$("option", this.#field("max_same")).forEach((option, index) => option.toggleAttribute("disabled", index >= rules.pegs));
    Object.assign($("[data-chosen]", this.form), {
      hidden: preset === "standard" || preset === "advanced",
      textContent: `${gameTitle(preset)}: ${sizeText(rules)}`,
    });
  }

  /** @param {HTMLInputElement} field */
  #changed(field) {
    const rules = this.read();
    if (field.name === "preset") {
      const kept = Object.entries(rules).filter(([name]) => this.touched.has(name));
      this.#show({ ...facts.presets[field.value], ...Object.fromEntries(kept) });
    } else if (FIELDS.includes(field.name)) {
      if (facts.pace.includes(field.name)) this.touched.add(field.name);
      const anyRepeats = field.name === "pegs" && this.shown.max_same === this.shown.pegs;
      this.#show({ ...rules, max_same: anyRepeats ? rules.pegs : Math.min(rules.max_same, rules.pegs) });
    }
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ ($(`[name=${name}]`, this.form));
  }
}

/** @param {HTMLInputElement} field */
function valueOf(field) {
  if (field.type !== "checkbox") return "number" in field.dataset ? Number(field.value) : field.value;
  if (!field.dataset.otherwise) return field.checked;
  return field.checked ? field.value : field.dataset.otherwise;
}

/** @param {Record<string, unknown>} rules */
export function presetOf(rules) {
  /** @param {Record<string, unknown>} preset */
  const fits = (preset) => FIELDS.every((name) => facts.pace.includes(name) || preset[name] === rules[name]);
  return Object.keys(facts.presets).find((name) => fits(facts.presets[name])) ?? null;
}
