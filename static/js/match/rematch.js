// Offering, accepting and following a rematch.

import { $, same, setText } from "../lib/dom.js";
import { other } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { presetOf } from "../lib/rules-form.js";
import { drawRules } from "../lib/rules-text.js";
import { editRules } from "./rules-editor.js";
import { isSending, on, send, session } from "./session.js";
import { nameOf } from "./wording.js";

/** Someone who opens an old match wants to look at it, not to be whisked to the next. */
const hadRematch = session.view.rematch !== null;

/** Where each has made an offer, the later one is what they are talking about. @param {View} view */
export function latestOffer({ rematch, rematch_offers: offers }) {
  const [by, rules] = Object.entries(offers).at(-1) ?? [];
  return rules && !rematch ? { by, rules } : null;
}

function rulesOnOffer() {
  return latestOffer(session.view)?.rules ?? session.view.rules;
}

export function askForRematch() {
  if (session.view.rematch) location.assign(`../${session.view.rematch}/`);
  else if (!isSending("rematch")) send({ type: "rematch", rules: rulesOnOffer() });
}

export function bindRematch() {
  $("#rematch").addEventListener("click", askForRematch);
  $("#edit-rematch").addEventListener("click", () => editRules(rulesOnOffer(), (rules) => ({ type: "rematch", rules })));
  $("#no-rematch").addEventListener("click", () => send({ type: "no_rematch" }));
  let following = !hadRematch;
  on("state", ({ rematch, you }) => {
    if (!rematch || !you || !following) return;
    following = false;
    askForRematch();
  });
}

/** @param {View} view */
export function drawRematch(view) {
  const { you, rematch } = view;
  const open = you !== null && !rematch && view.ending !== "cancelled";
  const offer = open ? latestOffer(view) : null;
  const [own, theirs] = offer?.by === you ? [offer?.rules, undefined] : [undefined, offer?.rules];
  let label = view.opponent === "friend" ? _("Rematch") : _("Play again");
  if (theirs) label = _("Accept the rematch");
  setText($("#rematch"), rematch ? _("Go to the rematch") : label);
  $("#rematch").hidden = !rematch && (!open || Boolean(own));
  $("#rematch-nudge").hidden = !own;
  $("#no-rematch").hidden = !offer;
  setText($("#no-rematch"), own ? _("Withdraw") : _("No, thanks"));
  $("#edit-rematch").hidden = !open;
  let story = own ? _("You offered a rematch. It starts when your friend accepts.") : "";
  if (you && theirs) story = _("%(name)s offers a rematch.", { name: nameOf(view, other(you)) });
  setText($("#rematch-status"), story);
  const rules = theirs ?? own;
  $("#rematch-rules").hidden = !rules || same(rules, view.rules);
  if (rules) drawRules($("#rematch-rules"), { rules, preset: presetOf(rules), before: view.rules });
}
