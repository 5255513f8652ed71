// The card under the analysis board: what is certain, or else which keys may be wrong.

import { drawPegs } from "../board/pieces.js";
import { holding, tray } from "../coach/parts.js";
import { showSteps } from "../coach/steps/dialog.js";
import { openDialog } from "../lib/dialogs.js";
import { $, button, element, setAttributes, setText } from "../lib/dom.js";
import { _, listed, ngettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { keysText } from "../rules/text.js";

/** @param {Analysis} analysis */
export function headline({ left }) {
  return left ? ngettext("%(n)s code fits", "%(n)s codes fit", left) : _("No code fits these keys");
}

/** @param {Analysis} analysis @param {Position} position @param {Editor["act"]} act @returns {Node[]} */
export function findingsOf(analysis, position, act) {
  if (!analysis.left) return conflictIn(analysis, position, act);
  const { reasoning: steps, best, left } = analysis;
  const end =
    left === 1
      ? _("That is the whole code.")
      : _("No other colour is certain yet. To rule out more in each hole, the analysis board tries every code.");
  const why = pressed(_("Why?"), () => showSteps({ ...position, steps, end }));
  const codes = pressed(_("The codes"), () => showCodes(analysis, position.rules));
  setAttributes(codes, { "aria-disabled": !analysis.candidates });
  const isSolved = position.rows.some(({ black }) => black === position.rules.pegs);
  const useBest = () => {
    act({ do: "use-code", pegs: best });
    $("#dock").focus(); // so that Enter goes on to the keys
  };
  const buttons = [
    ...(steps.length ? [why] : []),
    isSolved ? pressed(_("New round"), () => act({ do: "empty" })) : pressed(_("Best guess"), useBest),
    ...(left > 1 ? [codes] : []),
  ];
  const lines = holding(element("div", "certain"), ...certaintiesIn(analysis, position));
  return [lines, holding(element("div", "buttons"), ...buttons)];
}

/** @param {string} label @param {() => void} onPress */
function pressed(label, onPress) {
  return Object.assign(button("button small", label), { onclick: onPress });
}

/** @param {Analysis} analysis @param {Position} position */
function certaintiesIn({ certain, candidates }, { rules, rows }) {
  /** @param {string} label @param {Peg[]} pegs */
  const line = (label, pegs) =>
    pegs.length
      ? [holding(element("p"), element("span", "", label), drawPegs(element("span", "pegs"), pegs, rules))]
      : [];
  /** @param {Statement["kind"]} wanted */
  const colours = (wanted) => certain.filter(({ kind }) => kind === wanted).map(({ colour }) => colour);
  if (!rows.length) return [element("p", "", _("Copy a row from your board, and then its keys."))];
  if (candidates?.length === 1) return line(_("The code is"), candidates[0]);
  const lines = [...line(_("In the code"), colours("present")), ...line(_("Not in it"), colours("absent"))];
  return lines.length ? lines : [element("p", "", _("No colour is certain yet."))];
}

/** @param {Analysis} analysis @param {Rules} rules */
function showCodes(analysis, rules) {
  if (!analysis.candidates) return toast(_("Too many to list. Add another row first."));
  setText($("#codes h2"), headline(analysis));
  $("#codes > div").replaceChildren(
    ...analysis.candidates.map((code) => drawPegs(element("span", "pegs"), code, rules)),
  );
  openDialog("codes");
}

/** @param {Analysis} analysis @param {Position} position @param {Editor["act"]} act */
function conflictIn({ conflict, corrections }, { rules, rows }, act) {
  const which =
    conflict.length === 1
      ? _("Row %(row)s can’t have these keys.", { row: conflict[0] })
      : _("Rows %(rows)s can’t all be right.", { rows: listed(conflict.map(String)) });
  const advice = corrections.length
    ? _("Recount, and tap the true keys:")
    : _("No other keys in one row would mend that.");
  /** The smallest slip first. @param {RowKeys} keys */
  const slip = ({ row, black, white }) => {
    const [blacks, whites] = [black - (rows[row - 1].black ?? 0), white - (rows[row - 1].white ?? 0)];
    return Math.max(Math.abs(blacks), Math.abs(whites), Math.abs(blacks + whites));
  };
  const lines = [...new Set(corrections.map(({ row }) => row))].map((row) => {
    const own = corrections.filter((keys) => keys.row === row).sort((a, b) => slip(a) - slip(b));
    const choices = own.map((keys) => {
      const choice = holding(
        pressed("", () => act({ do: "correct", keys })),
        tray(keys, rules),
      );
      const label = _("Give row %(row)s: %(keys)s", { row, keys: keysText(keys.black, keys.white) });
      setAttributes(choice, { "aria-label": label, title: label });
      return choice;
    });
    return holding(element("p", "corrections"), element("b", "", _("Row %(row)s", { row })), ...choices);
  });
  const otherwise = element("small", "", _("Or check the pegs of the marked rows, and the rules."));
  return [element("p", "", `${which} ${advice}`), holding(element("div", "choices"), ...lines), otherwise];
}
