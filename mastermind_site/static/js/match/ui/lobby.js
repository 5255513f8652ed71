// The invitation, and agreeing on rules.

import { Board } from "../../board/board.js";
import { toast } from "../../lib/dialogs.js";
import { $, setAttributes, setText } from "../../lib/dom.js";
import { other } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { copy, share } from "../../lib/sharing.js";
import { keysFor, openRow } from "../../rules/legal.js";
import { drawRules } from "../../rules/list.js";
import { nameOf, sidesOf } from "../state/wording.js";
import { bindButtons, bindMainButton } from "./buttons.js";
import { takeHash } from "./seat.js";

/** @param {Page} page @returns {Drawing} */
export function bindLobby(page) {
  const form = /** @type {HTMLFormElement} */ ($("#join"));
  const link = /** @type {HTMLInputElement} */ ($("#invite-link"));
  const example = new Board();
  const buttons = [
    bindMainButton($("#lobby .main-button"), page),
    bindButtons($("#lobby .tools"), page, ({ screen, tools }) => (screen === "lobby" ? tools : [])),
  ];
  $("#example").append(example.element);
  link.addEventListener("focus", () => link.select());
  $("#copy-invite").addEventListener("click", () => copy(page.url));
  page.handle("invite", () => share(_("Play Mastermind with me!"), page.url));
  // pages/invitation.js does the joining.
  page.handle("join", ({ command }) => form.dispatchEvent(new CustomEvent("join", { detail: command })));
  const waitForSeat = () => page.act({ do: "joining", waiting: true });
  if (form.matches(".sending")) waitForSeat();
  form.addEventListener("joining", waitForSeat);
  form.addEventListener("joined", (event) => page.reconnect(/** @type {CustomEvent} */ (event).detail ?? undefined));
  // Few open the editor, so it is loaded only then.
  page.handle("edit-rules", () => {
    if (!page.scene().view.you && !form.reportValidity()) return;
    import("./rules-editor.js")
      .then(({ editRules }) => editRules(page))
      .catch(() => toast(_("That couldn’t be loaded. Reload the page and try again.")));
  });
  const { you, phase, ending } = page.scene().view;
  if (takeHash("suggest") !== null && phase === "lobby") page.act({ do: "edit-rules" });
  if (takeHash("late") !== null && !you && ending !== "cancelled")
    toast(_("Somebody else took the seat first. You can watch."));

  return (scene) => {
    if (scene.screen !== "lobby") return;
    const { view, state } = scene;
    const seatFree = !view.players[other(view.host)];
    const invited = !view.you && seatFree;
    $("#lobby").hidden = false; // a hidden board can't measure itself
    setText($("#lobby-title"), titleOf(view, seatFree));
    setText($("#lobby-status"), scene.status);
    $("#invite").hidden = !(view.you && seatFree);
    $("#example").hidden = $("#guest").hidden = !invited;
    if (invited) example.draw(workedRow(view.rules));
    setAttributes($("#lobby .main-button"), { value: view.proposal });
    for (const draw of buttons) draw(scene);
    $("#clock-terms").hidden = !view.rules.clock;
    const before = invited ? state.earlierRules : seatFree ? null : view.replaced_rules;
    drawRules($("#proposal"), view.rules, { before, brief: true, sides: sidesOf(view) });
  };
}

/** @param {View} view @param {boolean} seatFree */
function titleOf(view, seatFree) {
  if (view.you) return seatFree ? _("Invite your friend") : _("Agree on the rules");
  return seatFree ? _("%(name)s invites you to Mastermind", { name: nameOf(view, view.host) }) : _("You are watching");
}

/** A code, and a row with one peg in its place and one out of it. @param {Rules} rules @returns {Picture} */
function workedRow(rules) {
  const spares = rules.colours - rules.pegs;
  const code = openRow(rules).map((_peg, hole) =>
    hole < rules.colours * rules.max_same ? (hole + 2) % rules.colours : null,
  );
  const pegs = code.map(
    (_peg, hole) =>
      [code[0], code[2]][hole] ?? (spares > 0 ? (rules.pegs + 2 + (hole % spares)) % rules.colours : code[0]),
  );
  return { rules, code, rows: [{ pegs, ...keysFor(code, pegs) }], explained: 1, label: _("An example") };
}
