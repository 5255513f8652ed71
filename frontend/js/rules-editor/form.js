// Keeps the fields of rules/editor.html in step, and refuses a value at its field.

import { $, $$, closest, setText } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { presetOf, rulesFlaw, usualKeys, wayOf } from "../rules/legal.js";
import { duelClock, isMeantAsDuel, mannerText, played } from "../rules/ways.js";
import { fieldsOf, held, hold } from "./fields.js";
import { Groups } from "./groups.js";
import { HandicapForm } from "./handicap-form.js";
import { drawPicture } from "./picture.js";
import { Stepper } from "./stepper.js";
import { drawSummary } from "./summary.js";

/** A start page's own cards, and the editor's. */
const GAME_FIELDS = ["preset", "game"];

export class RulesForm {
  #form;
  #groups;
  #shown = facts.presets.standard;
  /** True once the player has chosen `keys`, so that changing the preset or `turns` leaves it alone. */
  #ownKeys = false;
  /** @type {Pick<Rules, "scoring" | "pairs"> | null} */
  #beforeDuel = null;
  /** @type {Map<string, Stepper>} */
  #steppers;

  /** @param {HTMLElement} form */
  constructor(form) {
    const dialog = $("#rules-editor", form);
    this.#form = form;
    this.#groups = new Groups(dialog);
    const steppers = $$("[data-rule]", form).map((rule) => new Stepper(rule));
    this.#steppers = new Map(steppers.map((each) => [each.name, each]));
    this.handicap = new HandicapForm(form, this.#steppers);
    form.addEventListener("change", (event) => this.#changed(/** @type {HTMLInputElement} */ (event.target)));
    // At once, since an error that came or went on leaving the field would move the button from under the tap.
    for (const { field } of steppers) field.addEventListener("input", () => this.#changed(field));
    form.addEventListener("formdata", ({ formData }) => {
      for (const { name, value } of steppers) formData.set(name, String(value));
    });
    // Enter means the editor's own button, and not the page's behind it.
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !closest(event, "input")) return;
      event.preventDefault();
      $("footer .button", dialog).click();
    });
    this.redraw();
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
    this.#show(rules);
    for (const stepper of others) stepper.entered = Boolean(stepper.refusal);
  }

  redraw() {
    this.#show(this.#shown);
  }

  /** What the player chose, provided that `check` passes. A rule that this form has no field for stays as it was given.
   * @returns {Rules} */
  read() {
    this.handicap.aimCoach();
    const entries = Object.entries(this.#shown).map(([name, shown]) => [
      name,
      this.#steppers.get(name)?.value ?? held(this.#fields(name)) ?? shown,
    ]);
    return { .../** @type {Rules} */ (Object.fromEntries(entries)), handicap: this.handicap.read() };
  }

  /** Whether the rules are legal. If not, it opens the editor at the first field at fault. */
  check() {
    const field = this.#show(this.read());
    if (field) this.#groups.reveal(field);
    return !field;
  }

  /** @param {HTMLInputElement} field */
  #changed(field) {
    const { name, value } = field;
    const [before, rules] = [this.#shown, this.read()];
    const isGame = GAME_FIELDS.includes(name);
    if (name === "minutes") {
      rules.clock = 60 * Number(value);
      this.#release(["clock"]);
    }
    if (name === "keys") this.#ownKeys = true;
    if (isGame) {
      const game = Object.entries(facts.presets[value]).filter(([rule]) => !facts.pace.includes(rule));
      Object.assign(rules, Object.fromEntries(game));
      this.#release(game.map(([rule]) => rule));
      this.#beforeDuel = null;
    }
    if (name === "way") this.#playWay(value, rules);
    if (isGame && isMeantAsDuel(before)) {
      this.#playWay("quick", rules);
      if (before.clock !== duelClock(before)) rules.clock = before.clock;
    }
    const keysFollow = !this.#ownKeys && this.#fields("keys").length > 0;
    if ((isGame || name === "turns") && keysFollow) rules.keys = usualKeys(rules);
    const anyRepeats = before.max_same === before.pegs && !this.#steppers.get("max_same")?.entered;
    if (name === "pegs" && anyRepeats) rules.max_same = rules.pegs;
    this.#show({ ...rules, handicap: this.handicap.changed(before, rules, field) });
  }

  /** Changes `rules`. What a Quick duel sets aside comes back with another way.
   * @param {string} way @param {Rules} rules */
  #playWay(way, rules) {
    const { scoring, pairs } = rules;
    const isDuel = wayOf(rules) === "quick";
    Object.assign(rules, played(way, rules), isDuel && way !== "quick" && this.#beforeDuel);
    if (!isDuel) this.#beforeDuel = { scoring, pairs };
    this.#release(["clock", "pairs"]);
    this.#ownKeys = false;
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
    for (const [name, value] of Object.entries({ ...plain, minutes: String(rules.clock / 60) })) {
      const stepper = this.#steppers.get(name);
      if (stepper) stepper.show(Number(value), name === "max_same" ? rules.pegs : undefined);
      else hold(this.#fields(name), value);
    }
    const holding = Object.entries(plain).map(([name, value]) => `${name}=${value}`);
    for (const part of $$("[data-when]", this.#form)) {
      part.hidden = !part.dataset.when?.split(" ").every((term) => holding.includes(term));
    }
    this.#showGame(rules);
    const field = this.#explain(rules);
    this.#groups.draw(rules, this.handicap.sides);
    drawSummary(this.#form, field ? null : rules, this.handicap.sides);
    return field;
  }

  /** While one of its numbers is refused the game has no name, so that any card can be chosen to put it right.
   * @param {Rules} rules */
  #showGame(rules) {
    const refused = Object.keys(rules).some((name) => !facts.pace.includes(name) && this.#steppers.get(name)?.refusal);
    for (const name of GAME_FIELDS) hold(this.#fields(name), refused ? null : presetOf(rules));
    hold(this.#fields("way"), wayOf(rules));
    for (const part of $$("[data-manner]", this.#form)) setText(part, mannerText(String(part.dataset.manner), rules));
    drawPicture($(".rules-picture", this.#form), rules);
  }

  /** @param {Rules} rules */
  #explain(rules) {
    const steppers = [...this.#steppers.values()];
    const refused = steppers.find(({ refusal }) => refusal);
    const flaw = refused ? null : (rulesFlaw(rules) ?? this.handicap.flaw(rules));
    for (const stepper of steppers) stepper.explain(stepper.name === flaw?.field ? flaw.message : stepper.refusal);
    return (flaw ? this.#steppers.get(flaw.field) : refused)?.field;
  }

  /** @param {string} name */
  #fields(name) {
    return fieldsOf(this.#form, name);
  }
}
