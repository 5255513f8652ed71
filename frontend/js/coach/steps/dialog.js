// The reasoning, a step at a time, on a board of its own.

import { Board } from "../../board/board.js";
import { openDialog } from "../../lib/dialogs.js";
import { $, clone, setAttributes, setClasses, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { choicesOf, openRow } from "../../rules/legal.js";
import { pagesOf } from "./pages.js";

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {ReturnType<typeof bindSteps> | undefined} */
let show;

/** @param {import("./pages.js").Reasoning} reasoning */
export function showSteps(reasoning) {
  show ??= bindSteps();
  show(reasoning);
}

function bindSteps() {
  const dialog = /** @type {HTMLDialogElement} */ (document.body.appendChild(clone("reasoning")));
  const [back, next] = [$("[data-step='-1']", dialog), $("[data-step='1']", dialog)];
  const board = new Board({ fills: true });
  $("header", dialog).after(board.element);
  /** @type {import("./pages.js").Reasoning} */
  let reasoning;
  /** @type {ReturnType<typeof pagesOf>} */
  let pages = [];
  let at = 0;

  /** @param {number} wanted */
  function turnTo(wanted) {
    at = Math.max(0, Math.min(wanted, pages.length - 1));
    const [{ rules, rows, steps }, page] = [reasoning, pages[at]];
    const isEnd = at === steps.length;
    const title = isEnd ? _("The reasoning") : _("Step %(step)s of %(steps)s", { step: at + 1, steps: steps.length });
    setText($("h2", dialog), title);
    setText($(".supposing", dialog), page.heading);
    setText($(".reason", dialog), page.reason);
    setText($(".conclusion", dialog), page.conclusion);
    setClasses(dialog, { supposes: page.supposes });
    setAttributes(back, { "aria-disabled": at === 0 });
    setText(next, isEnd ? _("Done") : _("Next step"));
    // Near the end, a second tap must not close it, nor reach the page behind.
    setAttributes($(".buttons", dialog), { "data-repeats": at < steps.length - 1 ? "" : null });
    const out = choicesOf(rules).filter((peg) => !page.possible.some((left) => left.includes(peg)));
    const marks = Object.fromEntries(out.map((peg) => [String(peg), /** @type {const} */ ("out")]));
    const notes = { marks, holes: page.possible.map(() => []), pins: openRow(rules) };
    board.draw({ rules, rows, possible: page.possible, lit: page.rows, notes });
    $(".card", dialog).scrollTop = 0;
  }

  back.addEventListener("click", () => turnTo(at - 1));
  next.addEventListener("click", () => (at === pages.length - 1 ? dialog.close() : turnTo(at + 1)));
  dialog.addEventListener("keydown", ({ key }) => ARROWS[key] && turnTo(at + ARROWS[key]));
  /** @param {import("./pages.js").Reasoning} given */
  return (given) => {
    [reasoning, pages] = [given, pagesOf(given)];
    openDialog(dialog.id);
    turnTo(0);
    next.focus();
  };
}
