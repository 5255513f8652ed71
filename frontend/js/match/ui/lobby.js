// The invitation, and agreeing on rules.

import { Board } from "../../board/board.js";
import { drawRules } from "../../board/rules-list.js";
import { bindButtons, bindMainButton } from "../../lib/buttons.js";
import { $, embedded, setAttributes, setText } from "../../lib/dom.js";
import { other } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { copy, share } from "../../lib/sharing.js";
import { toast } from "../../lib/toast.js";
import { verbatim } from "../../lib/verbatim.js";
import { keysFor, openRow } from "../../rules/legal.js";
import { mayJoin } from "../state/match-prompt.js";
import { nameOf, sidesOf } from "../state/wording.js";
import { takeHash } from "./seat.js";

/** @param {Page} page @returns {Drawing} */
export function bindLobby(page) {
  const link = /** @type {HTMLInputElement} */ ($("#invite-link"));
  const example = new Board();
  const buttons = [
    bindMainButton($("#lobby .main-button"), page),
    bindButtons($("#lobby .tools"), page, ({ screen, tools }) => (screen === "lobby" ? tools : [])),
  ];
  $("#example").append(example.element);
  link.addEventListener("focus", () => link.select());
  link.addEventListener("click", () => copy(page.url));
  link.addEventListener("keydown", ({ key }) => key === "Enter" && copy(page.url));
  page.handle("invite", () => share(_("Play Mastermind with me!"), page.url));
  const [name, nickname] = ["friend-name", "nickname"].map((id) => (document.getElementById(id) ? embedded(id) : ""));
  page.act({ do: "know-friend", name, nickname });
  const { you, ending } = page.scene().view;
  if (takeHash("late") !== null && !you && ending !== "cancelled")
    toast(_("Somebody else took the seat first. You can watch."));

  return (scene) => {
    if (scene.screen !== "lobby") return;
    const { view, state } = scene;
    const seatFree = !view.players[other(view.host)];
    const invited = mayJoin(scene);
    setText($("#lobby-title"), titleOf(scene, seatFree));
    setText($("#lobby-status"), scene.status);
    const inviting = Boolean(view.you) && seatFree;
    $("#invite").hidden = !inviting || view.reserved;
    $("#sent").hidden = !seatFree || !view.reserved;
    $("#lobby-help").hidden = inviting;
    $("#guest").hidden = !invited;
    $("#example").hidden = !invited || view.reserved;
    if (invited) example.draw(workedRow(view.rules));
    setAttributes($("#lobby .main-button"), { value: view.proposal });
    for (const draw of buttons) draw(scene);
    $("#clock-terms").hidden = !view.rules.clock;
    const before = invited ? state.earlierRules : seatFree ? null : view.replaced_rules;
    const length = inviting && !view.reserved ? "terse" : "brief";
    drawRules($("#proposal"), view.rules, { before, length, sides: sidesOf(view), withWay: true });
  };
}

/** @param {Scene} scene @param {boolean} seatFree */
function titleOf(scene, seatFree) {
  const { view, state } = scene;
  const name = state.friendName ? verbatim(state.friendName) : nameOf(view, view.host);
  if (view.you && seatFree && view.reserved) return _("Invitation sent");
  if (view.you) return seatFree ? _("Invite your friend") : _("Agree on the rules");
  return mayJoin(scene) ? _("%(name)s invites you to Mastermind", { name }) : _("You are watching");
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
