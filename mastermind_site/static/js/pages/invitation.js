// Accepting an invitation. It works while the match page's own modules are still on their way.

import { toast } from "../lib/dialogs.js";
import { $, setText } from "../lib/dom.js";
import { keepForm } from "../lib/forms.js";
import { post } from "../lib/requests.js";

const form = /** @type {HTMLFormElement} */ ($("#join"));
const name = /** @type {HTMLInputElement} */ ($("[name=name]", form));
const loading = import("./match.js");

/** @param {ProposeCommand | AgreeCommand} [command] By default, agreement to the rules shown. */
async function join(command) {
  if (form.matches(".sending") || !form.reportValidity()) return;
  const proposal = String(command?.proposal ?? $("[name=agree]", form).getAttribute("value"));
  form.classList.add("sending");
  /** @type {Record<string, string>} */
  const answer = command?.type === "propose" ? { proposal, rules: JSON.stringify(command.rules) } : { agree: proposal };
  /** @returns {Promise<Reply<Joined>>} */
  const ask = () => post(form.action, { name: name.value, ...answer });
  form.dispatchEvent(new Event("joining"));
  let reply = await ask();
  if (reply.code === "unavailable") reply = await ask(); // the join may have worked, and only its reply been lost
  form.classList.remove("sending");
  form.dispatchEvent(new CustomEvent("joined", { detail: reply.view }));
  setText($("#join-errors"), reply.code === "bad_name" ? reply.message : "");
  if (!reply.code) {
    $("#view").textContent = JSON.stringify(reply.view); // match.js reads this if it hasn't run yet
    loading.catch(() => location.reload());
  } else if (reply.code === "bad_name") name.focus();
  else toast(reply.message);
}

keepForm(form);
form.addEventListener("join", (event) => join(/** @type {CustomEvent} */ (event).detail ?? undefined));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  join();
});
