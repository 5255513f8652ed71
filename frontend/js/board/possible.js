// In the cover's place: the colours that can still be in each hole. Each keeps its spot.

import { element, group, resize, setAttributes, setClasses } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { choicesOf } from "../rules/legal.js";
import { pegNames } from "../rules/text.js";
import { drawPeg } from "./pieces.js";

export class Possible {
  #holes = element("div", "holes");
  element = group("div", "possible", element("span"), this.#holes);

  /** @param {Picture} picture */
  draw({ possible, rules }) {
    this.element.hidden = !possible;
    if (!possible) return;
    const choices = choicesOf(rules);
    setAttributes(this.#holes, { role: "group", "aria-label": _("What each hole can hold") });
    this.element.style.setProperty("--down", String(Math.ceil(choices.length / 3)));
    resize(this.#holes, rules.pegs, () => element("span", "choices")).forEach((hole, index) => {
      const left = possible[index];
      const label = _("Hole %(hole)s: %(peg)s", { hole: index + 1, peg: pegNames(left, rules) || "–" });
      setAttributes(hole, { role: "img", "aria-label": label, title: label });
      setClasses(hole, { known: left.length === 1 });
      resize(hole, choices.length, () => element("span", "peg")).forEach((peg, at) => {
        drawPeg(peg, choices[at], rules);
        setClasses(peg, { gone: !left.includes(choices[at]) });
      });
    });
  }
}
