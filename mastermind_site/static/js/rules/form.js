// Keeps the cards, steppers and preview of parts/rules_form.html in step.

import { drawPegs } from "../board/pieces.js";
import { $$, setText } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { fieldsOf, held, hold } from "./fields.js";
import { rulesFlaw } from "./flaw.js";
import { HandicapForm } from "./handicap-form.js";
import { coloursOf, presetOf, usualKeys } from "./legal.js";
import { Stepper } from "./stepper.js";
import { drawSummary } from "./summary.js";
import { gameTitle, minutesText, sizeText } from "./text.js";

export class RulesForm {
  #form;
  #shown = facts.presets.standard;
  /** True once the player has chosen `keys`, so that changing the preset or `turns` leaves it alone. */
  #ownKeys = false;
  /** @type {Map<string, Stepper>} */
  #steppers;

  /** @param {HTMLElement} form */
  constructor(form) {
    this.#form = form;
    const steppers = $$("[data-rule]", form).filter((rule) => rule.querySelector(".stepper"));
    this.#steppers = new Map(steppers.map((rule) => new Stepper(rule)).map((each) => [each.name, each]));
    this.handicap = new HandicapForm(form, this.#steppers);
    form.addEventListener("change", (event) => this.#changed(/** @type {HTMLInputElement} */ (event.target)));
    // At once, since an error that came or went on leaving the field would move the button from under the tap.
    for (const { field } of this.#steppers.values()) field.addEventListener("input", () => this.#changed(field));
    form.addEventListener("formdata", ({ formData }) => {
      for (const { name, value } of this.#steppers.values()) formData.set(name, String(value));
    });
    this.#show(this.#shown);
  }

  /** Numbers that are out of range, as in a form that the server refused, are shown and refused.
   * @param {Rules} rules */
  fill(rules) {
    this.#release([...this.#steppers.keys()]);
    this.handicap.aimCoach();
    const inRange = Object.entries(rules).filter(
      ([name, value]) => this.#steppers.get(name)?.allows(Number(value)) ?? true,
    );
    this.#show({ ...facts.presets.standard, ...Object.fromEntries(inRange) });
    for (const [name, value] of Object.entries(rules)) if (this.#steppers.has(name)) hold(this.#fields(name), value);
    this.resume();
  }

  /** Follows fields that were restored without an event. */
  resume() {
    const others = [...this.#steppers.values()].filter(({ entered }) => !entered);
    for (const stepper of others) stepper.entered = true;
    const rules = this.read();
    this.#ownKeys = rules.keys !== usualKeys(rules);
    this.#show(rules)?.closest("details")?.setAttribute("open", "");
    for (const stepper of others) stepper.entered = Boolean(stepper.refusal);
    if (rules.handicap || rules.coach !== "nobody") this.#form.querySelector(".easier")?.setAttribute("open", "");
  }

  /** What the player chose, provided that `check` passes. A rule that this form has no field for stays as it was given.
   * @returns {Rules} */
  read() {
    this.handicap.aimCoach();
    const entries = Object.entries(this.#shown).map(([name, shown]) => [
      name,
      this.#steppers.get(name)?.value ?? held(this.#fields(name)) ?? shown,
    ]);
    const rules = /** @type {Rules} */ (Object.fromEntries(entries));
    const turns = /** @type {Rules["turns"]} */ (this.#timed?.checked ? this.#timed.dataset.turns : rules.turns);
    return { ...rules, turns, handicap: this.handicap.read() };
  }

  /** Whether the rules are legal. If not, it focuses the first field at fault. */
  check() {
    const field = this.#show(this.read());
    field?.closest("details")?.setAttribute("open", "");
    field?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: "center" });
    return !field;
  }

  /** @param {HTMLInputElement} field */
  #changed(field) {
    const { name, value } = field;
    const [before, rules] = [this.#shown, this.read()];
    if (field === this.#timed || name === "minutes") {
      const minutes = name === "minutes" ? field : this.#fields("minutes").find((each) => each.defaultChecked);
      Object.assign(rules, { turns: this.#timed?.dataset.turns, clock: 60 * Number(minutes?.value) });
      this.#release(["clock"]);
    } else if (name === "turns" && (this.#isTimed(before) || this.#isTimed(rules))) {
      rules.clock = 0;
      this.#release(["clock"]);
    }
    if (name === "keys") this.#ownKeys = true;
    if (name === "preset") {
      const game = Object.entries(facts.presets[value]).filter(([rule]) => !facts.pace.includes(rule));
      Object.assign(rules, Object.fromEntries(game));
      this.#release(game.map(([rule]) => rule));
    }
    const keysFollow = !this.#ownKeys && this.#fields("keys").length > 0;
    if (["preset", "turns", "minutes"].includes(name) && keysFollow) rules.keys = usualKeys(rules);
    const anyRepeats = before.max_same === before.pegs && !this.#steppers.get("max_same")?.entered;
    if (name === "pegs" && anyRepeats) rules.max_same = rules.pegs;
    this.#show({ ...rules, handicap: this.handicap.changed(before, rules, field) });
  }

  /** The pace "Against the clock", which stands for a clock and a value of `turns`. */
  get #timed() {
    return this.#fields("turns").find(({ dataset }) => dataset.turns);
  }

  /** @param {Rules} rules */
  #isTimed({ clock, turns }) {
    return clock > 0 && turns === this.#timed?.dataset.turns;
  }

  /** The player has chosen something that stands for these numbers. @param {string[]} names */
  #release(names) {
    for (const stepper of this.#steppers.values()) if (names.includes(stepper.name)) stepper.entered = false;
  }

  /** @param {Rules} given @returns {HTMLInputElement | undefined} The first field at fault. */
  #show(given) {
    const rules = { ...given, max_same: Math.min(given.max_same, given.pegs) };
    // Solo has no scoring control. Use the scoring that matches a preset, or else "fewest", which is always legal.
    if (this.#fields("scoring")[0].type === "hidden") {
      rules.scoring = presetOf({ ...rules, scoring: "track" }) ? "track" : "fewest";
    }
    rules.handicap = this.handicap.show(rules);
    this.#shown = rules;
    const { handicap: _shown, ...plain } = rules;
    const pace = { turns: this.#isTimed(rules) ? this.#timed?.value : rules.turns, minutes: String(rules.clock / 60) };
    for (const [name, value] of Object.entries({ ...plain, ...pace })) {
      const stepper = this.#steppers.get(name);
      if (stepper) stepper.show(Number(value), name === "max_same" ? rules.pegs : undefined);
      else hold(this.#fields(name), value);
    }
    for (const time of $$("[data-other-time]", this.#form)) {
      setText(time, held(this.#fields("minutes")) ? "" : minutesText(rules.clock));
    }
    const holding = Object.entries({ ...plain, ...pace }).map(([name, value]) => `${name}=${value}`);
    for (const part of $$("[data-when], [data-unless]", this.#form)) {
      const { when, unless } = part.dataset;
      part.hidden = (when ?? unless)?.split(" ").every((term) => holding.includes(term)) === Boolean(unless);
    }
    this.#showGame(rules);
    const field = this.#explain(rules);
    drawSummary(this.#form, field ? null : rules);
    return field;
  }

  /** While one of its numbers is refused the game has no name, so that any card can be chosen to put it right.
   * @param {Rules} rules */
  #showGame(rules) {
    const refused = Object.keys(rules).some((name) => !facts.pace.includes(name) && this.#steppers.get(name)?.refusal);
    const preset = refused ? null : presetOf(rules);
    hold(this.#fields("preset"), preset);
    const [chosen, code, palette] = $$("[data-chosen], [data-preview]", this.#form);
    const named = refused || this.#form.querySelector(".games :checked");
    setText(chosen, named ? "" : `${gameTitle(preset)}: ${sizeText(rules)}`);
    drawPegs(code, typicalCode(rules), rules);
    drawPegs(palette, coloursOf(rules), rules);
  }

  /** @param {Rules} rules */
  #explain(rules) {
    const steppers = [...this.#steppers.values()];
    const refused = steppers.find(({ refusal }) => refusal);
    const flaw = refused ? null : rulesFlaw(rules);
    for (const stepper of steppers) stepper.explain(stepper.name === flaw?.field ? flaw.message : stepper.refusal);
    return (flaw ? this.#steppers.get(flaw.field) : refused)?.field;
  }

  /** @param {string} name */
  #fields(name) {
    return fieldsOf(this.#form, name);
  }
}

/** A code for the preview, with as many repeats as allowed, and an empty hole if allowed. @param {Rules} rules */
function typicalCode({ pegs, colours, max_same: limit, blanks }) {
  return Array.from({ length: pegs }, (_peg, hole) => {
    const run = Math.floor(hole / limit);
    return run >= colours || (blanks && hole === pegs - 1) ? null : (run + 2) % colours;
  });
}
