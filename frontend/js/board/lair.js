// The far end of a board: the code under its cover, the maker's meter, and the spare.

import { animate, element, group, resize, setAttributes, setClasses } from "../lib/dom.js";
import { OPEN } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { pegNames } from "../rules/text.js";
import { Meter } from "./meter.js";
import { drawHoles } from "./pieces.js";

const SLIP = [0, -14, 12, -7, 0].map((x) => ({ transform: `translateX(${x}%)` }));

export class Lair {
  /** The page may put a control of its own here, beside the code. */
  corner = element("div", "corner");
  code = element("span", "holes code");
  spare = element("span", "holes");
  #meter = new Meter();
  #cover = element("span", "cover");
  #vault = group("div", "vault", this.code, this.#cover);
  #spareLine = group("div", "spare", this.spare);
  element = group("div", "lair", this.corner, this.#meter.element, this.#vault, this.#spareLine);
  #escaped = false;

  constructor() {
    setAttributes(this.#cover, { "aria-hidden": true });
  }

  /** @param {Picture} picture @param {HTMLElement} home Where it stands. @param {boolean} moving */
  draw(picture, home, moving) {
    const { code, rules, editor, matches, meter = null, spare, escaped } = picture;
    const coding = editor?.task === "code";
    this.element.hidden = code === undefined;
    this.code.hidden = coding;
    setClasses(this.element, { lifted: code || coding, coding, metered: meter !== null, "with-spare": spare });
    resize(this.#cover, rules.pegs, () => element("span", "", "?"));
    drawHoles(this.code, code ?? Array(rules.pegs).fill(OPEN), rules, false).forEach((hole, index) => {
      setAttributes(hole, { "data-match": matches?.code[index] || null });
    });
    const label = code ? _("The code: %(pegs)s", { pegs: pegNames(code, rules) }) : _("The code is hidden");
    setAttributes(this.code, { role: "img", "aria-label": label });
    this.#meter.draw(meter, moving);
    this.#drawSpare(picture);
    if (moving && escaped && !this.#escaped) animate(this.#vault, SLIP, { id: "slip", duration: 700 });
    this.#escaped = Boolean(escaped);
    this.#moveTo(home, moving);
  }

  /** @param {Picture} picture */
  #drawSpare({ spare, rules, editor }) {
    this.#spareLine.hidden = !spare;
    this.spare.hidden = editor?.task === "spare";
    setAttributes(this.#spareLine, { "data-state": spare?.state });
    drawHoles(this.spare, spare && !this.spare.hidden ? spare.pegs : [], rules, false);
    const label = spare?.state === "left" && _("The first code: %(pegs)s", { pegs: pegNames(spare.pegs, rules) });
    setAttributes(this.spare, { role: label ? "img" : null, "aria-label": label || null });
  }

  /** @param {HTMLElement} home @param {boolean} moving */
  #moveTo(home, moving) {
    if (this.element.parentNode === home) return;
    const from = this.element.getBoundingClientRect().top;
    home.prepend(this.element);
    const distance = from - this.element.getBoundingClientRect().top;
    const slide = [{ transform: `translateY(${distance}px)` }, { transform: "none" }];
    if (moving) animate(this.element, slide, { id: "slide", duration: 280 });
  }
}
