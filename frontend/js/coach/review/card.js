// The card under the board, which holds one explanation at a time.

import { drawPegs } from "../../board/pieces.js";
import { element, sentence, setAttributes, setText } from "../../lib/dom.js";
import { holding, tray } from "../parts.js";
import { gradeName } from "./rows.js";

export class Card {
  element = element("section", "card explanation");
  #content = element("div");
  #drawn = "";

  constructor() {
    // It takes the focus so that a long explanation can be scrolled by keyboard.
    setAttributes(this.element, { id: "explanation", tabindex: 0, "aria-labelledby": "explanation-title" });
    setAttributes(this.#content, { "aria-live": "polite", "aria-atomic": true });
    this.element.append(this.#content);
  }

  /** @param {Explanation} explanation @param {Rules} rules */
  explain(explanation, rules) {
    const { title, grade, cost, lines } = explanation;
    const heading = Object.assign(element("h2", "", title), { id: "explanation-title" });
    const price = element("span", "grade");
    setAttributes(price, { "data-grade": grade });
    setText(price, [grade && gradeName(grade), cost].filter(Boolean).join(": "));
    const paragraphs = lines.map((line) => holding(element("p"), ...line.flatMap((each) => nodesOf(each, rules))));
    this.#fill(explanation, holding(element("header"), heading, price), ...paragraphs);
  }

  /** @param {string} text */
  wait(text) {
    const line = Object.assign(element("p", "", text), { id: "explanation-title" });
    const bar = element("progress");
    setAttributes(bar, { "aria-labelledby": line.id });
    this.#fill(text, holding(element("div", "awaited"), line, bar));
  }

  /** Leaves the same content alone, or it would be spoken again. @param {unknown} subject @param {Node[]} nodes */
  #fill(subject, ...nodes) {
    if (this.#drawn === JSON.stringify(subject)) return;
    this.#drawn = JSON.stringify(subject);
    this.#content.replaceChildren(...nodes);
    this.element.scrollTop = 0;
  }
}

/** @param {Phrase} phrase @param {Rules} rules @returns {(Node | string)[]} */
function nodesOf(phrase, rules) {
  if (typeof phrase === "string") return [sentence(phrase)];
  if ("power" in phrase) return [element("sup", "", phrase.power)];
  if ("codes" in phrase) return phrase.codes.map((code) => drawPegs(element("span", "pegs"), code, rules));
  return [tray(phrase.keys, rules)];
}
