// The maker's meter: how many codes the breaker has left. It counts down to each new figure.

import { element, prefersStillness, setAttributes, setClasses, setText } from "../lib/dom.js";
import { language, ngettext } from "../lib/i18n.js";

const FALL_MS = 700;
const FEW = 5;
const LONGEST_IN_FULL = 99_999;

/** @param {number} codes */
export function meterText(codes) {
  return ngettext("%(n)s code still possible", "%(n)s codes still possible", codes);
}

export class Meter {
  element = element("div", "meter");
  #figure = this.element.appendChild(element("b"));
  #caption = this.element.appendChild(element("small"));
  /** @type {number | null} */
  #codes = null;
  #frame = 0;

  /** @param {number | null} codes @param {boolean} moving */
  draw(codes, moving) {
    const from = this.#codes;
    this.element.hidden = codes === null;
    this.#codes = codes;
    if (codes === null || codes === from) return;
    setAttributes(this.element, { role: "img", "aria-label": meterText(codes) });
    setText(this.#caption, ngettext("code left", "codes left", codes));
    cancelAnimationFrame(this.#frame);
    if (from === null || !moving || prefersStillness()) return this.#show(codes);
    const start = performance.now();
    const fall = () => {
      const done = Math.min(1, (performance.now() - start) / FALL_MS);
      this.#show(Math.round(from * (codes / from) ** done));
      if (done < 1) this.#frame = requestAnimationFrame(fall);
    };
    fall();
  }

  /** @param {number} codes */
  #show(codes) {
    const short = codes > LONGEST_IN_FULL;
    const text = short ? codes.toLocaleString(language, { notation: "compact" }) : String(codes);
    setText(this.#figure, text);
    setClasses(this.element, { few: codes <= FEW });
    this.element.style.setProperty("--digits", String(text.length));
  }
}
