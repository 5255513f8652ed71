// The dialog in which a player proposes rules.

import { closeDialogs, openDialog, toast } from "../lib/dialogs.js";
import { $ } from "../lib/dom.js";
import { RulesForm } from "../lib/rules-form.js";
import { send } from "./session.js";

const element = $("#rules-editor form");
const form = new RulesForm(element);

/** @param {Rules} rules @param {(rules: Rules) => Message} command */
export function editRules(rules, command) {
  const errors = $(".errors", element);
  errors.textContent = "";
  form.fill(rules);
  let sending = false;
  element.onsubmit = (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    send(command(form.read()), (reply) => {
      sending = false;
      if (reply.code === "bad_rules") return void (errors.textContent = reply.message);
      closeDialogs();
      if (reply.message) toast(reply.message);
    });
  };
  openDialog("rules-editor");
}
