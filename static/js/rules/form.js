// Keeps the cards, steppers and preview of parts/rules_form.html in step.

import { drawPegs } from "../board/pieces.js";
import { $$, closest, element, setAttributes, setText } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { fieldsOf, held, hold } from "./fields.js";
import { rulesFlaw } from "./flaw.js";
import { HandicapForm } from "./handicap-form.js";
import { coloursOf, presetOf, usualKeys } from "./legal.js";
import { gameTitle, minutesText, sizeText } from "./text.js";

/** Where the clock's stepper stops, in seconds. Any other time can be typed. */
const CLOCK_STOPS = [0, 15, 30, 60, 120, 180, 300, 600, 1200, 1800, 3600];

export class RulesForm {
  #form;
  #shown = facts.presets.standard;
  /** True once the player has chosen `keys`, so that changing the preset or `turns` leaves it alone. */
  #ownKeys = false;
  #flaw = element("p", "errors");

  /** @param {HTMLElement} form */
  constructor(form) {
    this.#form = form;
    this.handicap = new HandicapForm(form);
    setAttributes(this.#flaw, { id: "rules-flaw", role: "alert" });
    form.addEventListener("change", (event) => this.#changed(/** @type {HTMLInputElement} */ (event.target)));
    form.addEventListener("click", (event) => this.#step(closest(event, "[data-step]")));
    this.#show(this.#shown);
  }

  /** @param {Rules} rules */
  fill(rules) {
    this.#ownKeys = rules.keys !== usualKeys(rules);
    this.handicap.aimCoach();
    this.#show(rules);
    if (rules.handicap || rules.coach !== "nobody") this.#form.querySelector(".easier")?.setAttribute("open", "");
  }

  /** A rule that this form has no field for stays as it was given. @returns {Rules} */
  read() {
    this.handicap.aimCoach();
    const entries = Object.entries(this.#shown).map(([name, shown]) => [name, held(this.#fields(name)) ?? shown]);
    const rules = /** @type {Rules} */ (Object.fromEntries(entries));
    const turns = /** @type {Rules["turns"]} */ (this.#timed?.checked ? this.#timed.dataset.turns : rules.turns);
    const clock = rules.clock && Math.max(rules.clock, facts.shortestClock);
    return { ...rules, turns, clock, handicap: this.handicap.read() };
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
  #changed(field) {
    const { name, value } = field;
    const [before, rules] = [this.#shown, this.read()];
    if (field === this.#timed || name === "minutes") {
      const minutes = name === "minutes" ? field : this.#fields("minutes").find((each) => each.defaultChecked);
      Object.assign(rules, { turns: this.#timed?.dataset.turns, clock: 60 * Number(minutes?.value) });
    } else if (name === "turns" && (this.#isTimed(before) || this.#isTimed(rules))) rules.clock = 0;
    if (name === "keys") this.#ownKeys = true;
    if (name === "preset") {
      const game = Object.entries(facts.presets[value]).filter(([rule]) => !facts.pace.includes(rule));
      Object.assign(rules, Object.fromEntries(game));
    }
    const keysFollow = !this.#ownKeys && this.#fields("keys").length > 0;
    if (["preset", "turns", "minutes"].includes(name) && keysFollow) rules.keys = usualKeys(rules);
    if (name === "pegs" && before.max_same === before.pegs) rules.max_same = rules.pegs; // still "any repeats"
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

  /** @param {HTMLElement | null} button */
  #step(button) {
    const field = button?.parentElement?.querySelector("input");
    if (!button || !field) return;
    const [now, step] = [Number(field.value), Number(button.dataset.step)];
    const stop = step > 0 ? CLOCK_STOPS.find((each) => each > now) : CLOCK_STOPS.filter((each) => each < now).pop();
    field.value = String(field.name === "clock" ? (stop ?? now) : now + step);
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Rules} given @returns {HTMLInputElement | undefined} The field at fault. */
  #show(given) {
    const rules = { ...given, max_same: Math.min(given.max_same, given.pegs) };
    // Solo has no scoring control. Use the scoring that matches a preset, or else "fewest", which is always legal.
    if (this.#fields("scoring")[0].type === "hidden") {
      rules.scoring = presetOf({ ...rules, scoring: "track" }) ? "track" : "fewest";
    }
    rules.handicap = this.handicap.show(rules);
    this.#shown = rules;
    const preset = presetOf(rules);
    const { handicap: _shown, ...plain } = rules;
    const pace = { turns: this.#isTimed(rules) ? this.#timed?.value : rules.turns, minutes: String(rules.clock / 60) };
    for (const [name, value] of Object.entries({ ...plain, ...pace, preset })) {
      for (const field of this.#fields(name)) hold(field, value, name === "max_same" ? rules.pegs : undefined);
    }
    for (const time of $$("[data-other-time]", this.#form)) {
      setText(time, held(this.#fields("minutes")) ? "" : minutesText(rules.clock));
    }
    const holding = Object.entries({ ...plain, ...pace }).map(([name, value]) => `${name}=${value}`);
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
