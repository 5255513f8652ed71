// Keeps the cards, steppers and preview of parts/rules_form.html in step.

import { drawPegs } from "../board/pieces.js";
import { $$, closest, element, setAttributes, setText } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { rulesFlaw } from "./flaw.js";
import { coloursOf, presetOf, usualKeys } from "./legal.js";
import { gameTitle, sizeText } from "./text.js";

export class RulesForm {
  #form;
  #shown = facts.presets.standard;
  /** True once the player has chosen `keys`, so that changing the preset or `turns` leaves it alone. */
  #ownKeys = false;
  #flaw = element("p", "errors");

  /** @param {HTMLElement} form */
  constructor(form) {
    this.#form = form;
    setAttributes(this.#flaw, { id: "rules-flaw", role: "alert" });
    form.addEventListener("change", (event) => this.#changed(/** @type {HTMLInputElement} */ (event.target)));
    form.addEventListener("click", (event) => this.#step(closest(event, "[data-step]")));
    this.#show(this.#shown);
  }

  /** @param {Rules} rules */
  fill(rules) {
    this.#ownKeys = rules.keys !== usualKeys(rules);
    this.#show(rules);
  }

  /** A rule that this form has no field for stays as it was given. @returns {Rules} */
  read() {
    const entries = Object.entries(this.#shown).map(([name, shown]) => [name, held(this.#fields(name)) ?? shown]);
    return /** @type {Rules} */ (Object.fromEntries(entries));
  }

  /** Whether the rules are legal. If not, it focuses the field at fault. */
  check() {
    const field = this.#show(this.read());
    field?.closest("details")?.setAttribute("open", "");
    field?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: "center" });
    return !field;
  }

  /** @param {HTMLInputElement} field */
  #changed({ name, value }) {
    const [before, rules] = [this.#shown, this.read()];
    if (name === "keys") this.#ownKeys = true;
    if (name === "preset") {
      const game = Object.entries(facts.presets[value]).filter(([rule]) => !facts.pace.includes(rule));
      Object.assign(rules, Object.fromEntries(game));
    }
    if ((name === "preset" || name === "turns") && !this.#ownKeys) rules.keys = usualKeys(rules);
    if (name === "pegs" && before.max_same === before.pegs) rules.max_same = rules.pegs; // still "any repeats"
    this.#show(rules);
  }

  /** @param {HTMLElement | null} button */
  #step(button) {
    const field = button?.parentElement?.querySelector("input");
    if (!button || !field) return;
    field.value = String(Number(field.value) + Number(button.dataset.step));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Rules} given @returns {HTMLInputElement | undefined} The field at fault. */
  #show(given) {
    const rules = { ...given, max_same: Math.min(given.max_same, given.pegs) };
    // Solo has no scoring control. Use the scoring that matches a preset, or else "fewest", which is always legal.
    if (this.#fields("scoring")[0].type === "hidden") {
      rules.scoring = presetOf({ ...rules, scoring: "track" }) ? "track" : "fewest";
    }
    this.#shown = rules;
    const preset = presetOf(rules);
    for (const [name, value] of Object.entries({ ...rules, preset })) {
      for (const field of this.#fields(name)) hold(field, value, name === "max_same" ? rules.pegs : rangeOf(field).max);
    }
    const holding = Object.entries(rules).map(([name, value]) => `${name}=${value}`);
    for (const part of $$("[data-when], [data-unless]", this.#form)) {
      const { when, unless } = part.dataset;
      part.hidden = (when ?? unless)?.split(" ").every((term) => holding.includes(term)) === Boolean(unless);
    }
    const [chosen, code, palette] = $$("[data-chosen], [data-preview]", this.#form);
    setText(chosen, this.#form.querySelector(".games :checked") ? "" : `${gameTitle(preset)}: ${sizeText(rules)}`);
    drawPegs(code, typicalCode(rules), rules);
    drawPegs(palette, coloursOf(rules), rules);
    return this.#explain(rules);
  }

  /** @param {Rules} rules */
  #explain(rules) {
    const flaw = rulesFlaw(rules);
    const field = flaw ? this.#fields(flaw.field)[0] : undefined;
    for (const each of $$(".stepper input", this.#form)) {
      const [invalid, reason] = each === field ? [true, this.#flaw.id] : [];
      setAttributes(each, { "aria-invalid": invalid, "aria-describedby": reason });
    }
    const home = field?.closest(".rule");
    if (!home) this.#flaw.remove();
    else if (this.#flaw.parentNode !== home) home.append(this.#flaw);
    setText(this.#flaw, flaw?.message ?? "");
    return field;
  }

  /** @param {string} name */
  #fields(name) {
    return /** @type {HTMLInputElement[]} */ ($$(`[name=${name}]`, this.#form));
  }
}

/** A code for the preview, with as many repeats as allowed, and an empty hole if allowed. @param {Rules} rules */
function typicalCode({ pegs, colours, max_same: limit, blanks }) {
  return Array.from({ length: pegs }, (_peg, hole) => {
    const run = Math.floor(hole / limit);
    return run >= colours || (blanks && hole === pegs - 1) ? null : (run + 2) % colours;
  });
}

/** A stepper without `min` or `max` has no limit on that side. @param {HTMLInputElement} field */
function rangeOf({ min, max }) {
  return { min: min ? +min : -Infinity, max: max ? +max : Infinity };
}

/** The value of a rule in the form. @param {HTMLInputElement[]} fields That rule's inputs. */
function held(fields) {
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

/** @param {HTMLInputElement} field @param {unknown} value @param {number} most Where a stepper stops. */
function hold(field, value, most) {
  if (field.type === "radio" || field.type === "checkbox") field.checked = value === true || value === field.value;
  else field.value = String(value);
  if (field.type !== "number") return;
  const least = rangeOf(field).min;
  setAttributes(/** @type {Element} */ (field.previousElementSibling), { "aria-disabled": +field.value <= least });
  setAttributes(/** @type {Element} */ (field.nextElementSibling), { "aria-disabled": +field.value >= most });
}
