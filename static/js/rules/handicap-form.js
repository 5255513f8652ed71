// "Make it easier for…" in the rules form: parts/rules_handicap.html.

import { $, $$, setText } from "../lib/dom.js";
import { other, same } from "../lib/facts.js";
import { fieldsOf, held, hold } from "./fields.js";
import { stepIn, stepsOf } from "./handicap.js";
import { helpText } from "./text.js";

const USUAL_STEP = 1;
const OWN_FIELDS = ["easier_pegs", "easier_colours", "head_start"];

export class HandicapForm {
  /** The seat of whoever fills the form in, unless the form lets them choose. @type {Seat} */
  own = "blue";

  /** @param {HTMLElement} form */
  constructor(form) {
    this.form = form;
  }

  get #own() {
    return /** @type {Seat | undefined} */ (held(fieldsOf(this.form, "seat"))) ?? this.own;
  }

  /** @returns {Handicap | null} */
  read() {
    const [who, ...sizes] = ["easier_for", ...OWN_FIELDS].map((name) => held(fieldsOf(this.form, name)));
    if (!who) return null;
    const [pegs, colours, headStart] = sizes.map(Number);
    return { seat: who === "own" ? this.#own : other(this.#own), pegs, colours, head_start: headStart };
  }

  /** "Me" and "My friend" stand for seats, and the form may let its player change theirs. */
  aimCoach() {
    const [, own, theirs] = fieldsOf(this.form, "coach");
    if (own) [own.value, theirs.value] = [this.#own, other(this.#own)];
  }

  /** A named step stays that step when the game changes.
   * @param {Rules} before @param {Rules} rules @param {HTMLInputElement} field @returns {Handicap | null} */
  changed(before, rules, { name, value }) {
    if (!rules.handicap || OWN_FIELDS.includes(name)) return rules.handicap;
    const step = name === "help" ? Number(value) : before.handicap ? stepIn(before) : USUAL_STEP;
    return stepsOf(rules, rules.handicap.seat)[step] ?? rules.handicap;
  }

  /** Returns the handicap as it is shown, cut down to fit the match. @param {Rules} rules */
  show(rules) {
    const given = rules.handicap;
    const handicap = given && {
      seat: given.seat,
      pegs: Math.min(given.pegs ?? Infinity, rules.pegs),
      colours: Math.min(given.colours ?? Infinity, rules.colours),
      head_start: rules.scoring === "track" ? given.head_start : 0,
    };
    if (!this.form.querySelector(".easier")) return handicap;
    /** @param {string} name @param {unknown} value @param {number} [most] */
    const set = (name, value, most) => {
      for (const field of fieldsOf(this.form, name)) hold(field, value, most);
    };
    set("easier_for", handicap ? (handicap.seat === this.#own ? "own" : "other") : "");
    set("handicap", JSON.stringify(handicap));
    set("easier_pegs", handicap?.pegs ?? rules.pegs, rules.pegs);
    set("easier_colours", handicap?.colours ?? rules.colours, rules.colours);
    set("head_start", handicap?.head_start ?? 0);
    set("help", String(stepIn({ ...rules, handicap })));
    $("[data-help]", this.form).hidden = !handicap;
    const steps = stepsOf(rules, this.#own);
    $$(".help-steps .option", this.form).forEach((option, index) => {
      option.hidden = same(steps[index], steps[index - 1]); // a small board can't shrink three times
      setText($("small", option), helpText({ ...rules, handicap: steps[index] }));
    });
    return handicap;
  }

  /** Empty names leave the form's own words. @param {string} own @param {string} theirs */
  name(own, theirs) {
    $$(".easier [data-unnamed]", this.form).forEach((label, index) => {
      setText(label, [own, theirs][index % 2] || (label.dataset.unnamed ?? ""));
    });
  }
}
