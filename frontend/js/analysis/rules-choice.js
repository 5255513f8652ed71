// Choosing the analysis board's rules.

import { closeDialogs, confirmed, openDialog } from "../lib/dialogs.js";
import { $ } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { fits } from "../position/address.js";
import { RulesForm } from "../rules-editor/form.js";

/** @param {() => Position} present @param {(position: Position) => void} onChosen */
export function bindRulesChoice(present, onChosen) {
  const form = new RulesForm($("#rules-form"));
  $("#choose-rules").addEventListener("click", () => {
    form.fill(present().rules);
    openDialog("rules-editor");
  });
  $("#rules-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!form.check()) return;
    const [rules, { rules: old, rows }] = [form.read(), present()];
    closeDialogs();
    // In another palette, the same pegs would be other colours.
    if (rows.every(({ pegs }) => fits(pegs, rules) && rules.palette === old.palette)) return onChosen({ rules, rows });
    const question = _("The rows on the board don’t fit these rules. Start with an empty board?");
    if (await confirmed(question, _("Empty the board"))) onChosen({ rules, rows: [] });
  });
}
