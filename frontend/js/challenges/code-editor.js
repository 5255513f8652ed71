// Building a challenge's code in the shield's own holes, as in a match.

import { Board } from "../board/board.js";
import { drawPeg } from "../board/pieces.js";
import { $, button, closest, element, indexOf, resize, setAttributes, setText } from "../lib/dom.js";
import { OPEN, secureRandom } from "../lib/facts.js";
import { _, ngettext } from "../lib/i18n.js";
import { preferences } from "../lib/preferences.js";
import { keyOf } from "../match/input/keyboard.js";
import * as drafts from "../match/state/draft.js";
import { codeFlaw, count } from "../rules/legal.js";
import { digitOf, pegName } from "../rules/text.js";

export class CodeEditor {
  #board = new Board({ onTap: ({ hole }) => this.#edit(drafts.selected(this.#draft, hole)) });
  #draft;

  /** @param {HTMLElement} holder @param {Rules} rules @param {Peg[]} pegs */
  constructor(holder, rules, pegs) {
    this.palette = $(".palette", holder);
    this.flaw = $(".errors", holder);
    this.#draft = drafts.draftWith("code", rules, pegs);
    $("[data-does=random]", holder).onclick = () => this.#edit(drafts.randomCode(this.#draft, secureRandom));
    $("[data-does=clear]", holder).onclick = () => this.#edit(drafts.draftWith("code", this.#draft.rules, []));
    holder.prepend(this.#board.element);
    this.palette.addEventListener("click", (event) => {
      const choice = closest(event, "button");
      if (choice) this.#place(this.#draft.choices[indexOf(choice)]);
    });
    document.addEventListener("keydown", (event) => holder.hidden || this.#typed(event));
    this.#edit(this.#draft);
  }

  get pegs() {
    return this.#draft.pegs;
  }

  /** @param {Rules} rules */
  follow(rules) {
    // In another palette, the same pegs would be other colours.
    this.#edit(drafts.draftWith("code", rules, rules.palette === this.#draft.rules.palette ? this.pegs : []));
  }

  /** Whether the code is whole and legal. If not, it says why. */
  check() {
    const open = count(this.pegs, OPEN);
    if (open) setText(this.flaw, ngettext("Fill %(n)s more hole.", "Fill %(n)s more holes.", open));
    if (this.flaw.textContent) $("button", this.palette).focus();
    return !this.flaw.textContent;
  }

  /** @param {Peg} peg */
  #place(peg) {
    const { cursor } = this.#draft;
    if (cursor in this.pegs) this.#edit(drafts.placed(this.#draft, peg, cursor));
    else setText(this.flaw, _("The row is full. Select a hole to change it."));
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    const [key, draft] = [keyOf(event), this.#draft];
    const peg = draft.choices.find((choice) => digitOf(choice) === key);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (event.ctrlKey || event.metaKey || event.altKey || closest(event, "input, select, dialog")) return;
    if (key.length === 1 && !preferences().shortcuts) return;
    if (peg !== undefined) this.#place(peg);
    else if (step) this.#edit(drafts.selected(draft, draft.cursor + step));
    else if (key === "Backspace") this.#edit(drafts.backspaced(draft));
    else return;
    event.preventDefault();
    if (closest(event, ".editor")) $(".editor [tabindex='0']").focus();
  }

  /** @param {Draft} draft */
  #edit(draft) {
    this.#draft = draft;
    const { rules, pegs, cursor, choices } = draft;
    const labels = pegs.map((peg, hole) => _("Hole %(hole)s: %(peg)s", { hole: hole + 1, peg: pegName(peg, rules) }));
    const editor = { task: /** @type {const} */ ("code"), pegs, cursor, labels, name: _("Your code") };
    this.#board.draw({ rules, rows: [], code: null, editor });
    this.palette.style.setProperty("--choices", String(choices.length));
    resize(this.palette, choices.length, () => button()).forEach((choice, index) => {
      const peg = choice.querySelector("span") ?? choice.appendChild(element("span", "peg"));
      drawPeg(peg, choices[index], rules);
      setAttributes(choice, { "aria-label": pegName(choices[index], rules) });
    });
    setText(this.flaw, codeFlaw(rules, pegs));
  }
}
