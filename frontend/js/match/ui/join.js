// Taking the free seat. Until the bundle has come, boot/invitation.js does that.

import { $, setText } from "../../lib/dom.js";
import { keepForm, showRefusal } from "../../lib/forms.js";
import { post } from "../../lib/requests.js";
import { toast } from "../../lib/toast.js";

/** @param {Page} page */
export function bindJoin(page) {
  const form = /** @type {HTMLFormElement} */ ($("#join"));
  const name = /** @type {HTMLInputElement} */ ($("[name=name]", form));

  /** @param {ProposeCommand | AgreeCommand} command @param {Window["earlyJoin"]} [sent] Its reply, if it is on its way. */
  async function join(command, sent) {
    if (page.scene().state.joining || !form.reportValidity()) return;
    page.act({ do: "joining", waiting: true });
    const proposal = String(command.proposal);
    /** @type {Record<string, string>} */
    const answer = command.type === "agree" ? { agree: proposal } : { proposal, rules: JSON.stringify(command.rules) };
    /** @returns {Promise<Reply<Joined>>} */
    const ask = () => post(form.action, { name: name.value, ...answer });
    let reply = await (sent ?? ask());
    // The join may have worked, and only its reply been lost.
    if (!reply || reply.code === "unavailable") reply = await ask();
    page.reconnect(reply.view);
    setText($("#join-errors"), reply.code === "bad_name" ? reply.message : "");
    if (reply.code === "bad_name") {
      name.focus();
      showRefusal(form);
    } else if (reply.code) toast(reply.message);
  }

  const { you, proposal } = page.scene().view;
  form.classList.remove("sending");
  if (!you && window.earlyJoin) join({ type: "agree", proposal }, window.earlyJoin);
  else if (!you) keepForm(form);
  page.handle("decline", async () => {
    const reply = await post(`/m/${page.scene().view.id}/decline`);
    if (reply.code) toast(reply.message);
    else location.assign("/");
  });
  page.handle("join", ({ command }) => join(/** @type {ProposeCommand | AgreeCommand} */ (command)));
}
