// The invitation, and agreeing on rules.

import { confirmed, toast } from "../lib/dialogs.js";
import { $, setText } from "../lib/dom.js";
import { other } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { drawRules } from "../lib/rules-text.js";
import { copy, share } from "../lib/sharing.js";
import { editRules } from "./rules-editor.js";
import { matchUrl, takeHash } from "./seat.js";
import { send, session } from "./session.js";
import { nameOf } from "./wording.js";

export function bindLobby() {
  const link = /** @type {HTMLInputElement} */ ($("#invite-link"));
  link.addEventListener("focus", () => link.select());
  $("#copy-invite").addEventListener("click", () => copy(matchUrl));
  $("#share-invite").addEventListener("click", () => share(_("Play Mastermind with me!"), matchUrl));
  $("#agree").addEventListener("click", () => send({ type: "agree", proposal: session.view.proposal }));
  $("#propose").addEventListener("click", propose);
  $("#cancel").addEventListener("click", async () => {
    if (await confirmed(_("Cancel this invitation? Its link will stop working."), _("Cancel it"))) send({ type: "cancel" });
  });
  if (takeHash("suggest") !== null && session.view.phase === "lobby") propose();
  if (takeHash("late") !== null && !session.view.you && session.view.ending !== "cancelled") toast(_("Somebody else took the seat first. You can watch."));
}

function propose() {
  // It replaces the proposal that the player saw; if a newer one came, the server says so.
  const { proposal } = session.view;
  editRules(session.view.rules, (rules) => ({ type: "propose", proposal, rules }));
}

/** @param {Scene} scene */
export function drawLobby({ view }) {
  const { you, players, host } = view;
  const seatFree = !players[other(host)];
  const agreed = you !== null && Boolean(players[you]?.agreed);
  const [title, status] = headings(view, seatFree, agreed);
  setText($("#lobby-title"), title);
  setText($("#lobby-status"), status);
  $("#invite").hidden = $("#cancel").hidden = !(you && seatFree);
  $("#join").hidden = !(!you && seatFree);
  $("#join [name=agree]").setAttribute("value", String(view.proposal));
  $("#agree").hidden = !you || agreed;
  $("#propose").hidden = !you;
  setText($("#propose"), agreed ? _("Change the rules") : _("Suggest other rules"));
  drawRules($("#proposal"), { rules: view.rules, preset: view.preset, before: seatFree ? null : view.replaced_rules });
}

/** @param {View} view @param {boolean} seatFree @param {boolean} agreed */
function headings(view, seatFree, agreed) {
  if (!view.you) {
    if (!seatFree) return [_("You are watching"), _("The players are agreeing on the rules.")];
    return [_("%(name)s invites you to Mastermind", { name: nameOf(view, view.host) }), _("Take turns hiding and breaking codes.")];
  }
  if (seatFree) return [_("Invite your friend"), _("Send the link. The match starts when they accept.")];
  const friend = { name: nameOf(view, other(view.you)) };
  if (agreed) return [_("Agree on the rules"), _("%(name)s is looking at your proposal…", friend)];
  return [_("Agree on the rules"), _("%(name)s proposes these rules.", friend)];
}
