// The line across the board, and the rows before it that would win the match.

import { element, setAttributes, setClasses, setText } from "../lib/dom.js";

export const LINE_HEIGHT = 17;

export class FinishLine {
  #words = element("span");
  #ribbon = element("p", "finish-line");
  /** For a screen reader, to which the board's empty rows are hidden. */
  spoken = element("p", "spoken stakes");

  constructor() {
    this.#ribbon.append(this.#words);
    setAttributes(this.#ribbon, { "aria-hidden": true });
  }

  /** @param {Picture} picture @param {HTMLElement[]} rows */
  draw({ line, stakes = "", rows: played }, rows) {
    setText(this.spoken, stakes);
    rows.forEach((item, index) => {
      const winning = line?.kind === "finish" && index >= played.length && index < line.row;
      setClasses(item, { winning, lined: index + 1 === line?.row });
    });
    const home = line && rows[line.row - 1];
    if (!home) return this.#ribbon.remove();
    if (this.#ribbon.parentNode !== home) home.append(this.#ribbon);
    setAttributes(this.#ribbon, { "data-kind": line.kind });
    setText(this.#words, line.text);
  }
}
