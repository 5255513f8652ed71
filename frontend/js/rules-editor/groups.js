// The editor's groups. An open one takes the others' place, and a closed one says what it holds.

import { openDialog } from "../lib/dialogs.js";
import { $, $$, setClasses, setText } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { presetOf, wayOf } from "../rules/legal.js";
import * as words from "../rules/text.js";

/** @param {Rules} rules @param {Sides} sides @returns {Record<string, string>} */
function summaries(rules, sides) {
  const preset = presetOf(rules);
  return {
    way: facts.ways[wayOf(rules) ?? ""]?.title ?? words.turnsText(rules),
    games:
      preset && !["standard", "advanced"].includes(preset) ? words.gameTitle(preset) : _("Classic, and four levels"),
    board: words.sizeText(rules),
    code: words.allowedText(rules),
    clock: rules.clock ? words.minutesText(rules.clock) : _("No clock"),
    turns: words.turnsText(rules),
    scoring: rules.scoring === "track" ? _("A race to hole 30") : _("Fewest rows"),
    handicap: rules.handicap ? words.handicapText(rules, sides) : _("No handicap"),
    "handicap-numbers": words.helpText(rules),
    hints: words.coachText(rules, sides),
  };
}

export class Groups {
  /** @param {HTMLElement} dialog */
  constructor(dialog) {
    this.dialog = /** @type {HTMLDialogElement} */ (dialog);
    this.groups = /** @type {HTMLDetailsElement[]} */ ($$("[data-group]", dialog));
    for (const group of this.groups) {
      $("summary", group).addEventListener("click", (event) => {
        event.preventDefault();
        this.#open(group.open ? null : group);
      });
    }
    dialog.addEventListener("close", () => this.dialog.open || this.#open(null));
  }

  /** @param {Rules} rules @param {Sides} sides */
  draw(rules, sides) {
    const texts = summaries(rules, sides);
    for (const group of this.groups) {
      const refused = group.querySelector("[aria-invalid]");
      setClasses(group, { refused });
      setText($("summary small", group), refused ? _("Needs correcting") : texts[group.dataset.group ?? ""]);
    }
  }

  /** @param {HTMLElement} field */
  reveal(field) {
    if (!this.dialog.open) openDialog(this.dialog.id);
    this.#open(field.closest("details"));
    field.focus({ preventScroll: true });
    field.scrollIntoView({ block: "center" });
  }

  /** @param {HTMLDetailsElement | null} chosen */
  #open(chosen) {
    for (const group of this.groups) group.open = group === chosen;
    setClasses($(".groups", this.dialog), { inside: chosen });
  }
}
