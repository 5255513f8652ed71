// The invitation, and agreeing on rules.

import { Board } from "../../board/board.js";
import { drawPegs } from "../../board/pieces.js";
import { toast } from "../../lib/dialogs.js";
import { $, element, setAttributes, setText } from "../../lib/dom.js";
import { facts, other } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { copy, share } from "../../lib/sharing.js";
import { coloursOf, keysFor, openRow, presetOf } from "../../rules/legal.js";
import { gameTitle, ruleLines } from "../../rules/text.js";
import { nameOf } from "../state/wording.js";
import { bindButtons, bindMainButton } from "./buttons.js";
import { takeHash } from "./seat.js";

/** Of `ruleLines`, the size and the goal. Others show if they differ from Standard's. */
const ALWAYS_SHOWN = [0, 3];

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
  form.addEventListener("joined", (event) => page.reconnect(/** @type {CustomEvent} */ (event).detail));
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
    $("#lobby").hidden = false; // the example measures its room
    setText($("#lobby-title"), titleOf(view, seatFree));
    setText($("#lobby-status"), scene.status);
    $("#invite").hidden = !(view.you && seatFree);
    $("#example").hidden = $("#guest").hidden = !invited;
    if (invited) example.draw(workedRow(view.rules));
    setAttributes($("#lobby .main-button"), { value: view.proposal });
    for (const draw of buttons) draw(scene);
    const before = invited ? state.earlierRules : seatFree ? null : view.replaced_rules;
    drawRules($("#proposal"), view.rules, { before, brief: true });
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

/** List the rules, with whatever differs from `before` highlighted.
 * @param {HTMLElement} target @param {Rules} rules
 * @param {{before?: Rules | null, brief?: boolean, alone?: boolean}} [options] */
export function drawRules(target, rules, { before = null, brief = false, alone = false } = {}) {
  const key = JSON.stringify([rules, before]);
  if (target.dataset.drawn === key) return;
  target.dataset.drawn = key;
  const [earlier, usual] = [ruleLines(before ?? rules, alone), ruleLines(facts.presets.standard)];
  const list = element("ul");
  ruleLines(rules, alone).forEach((line, index) => {
    const item = element("li", "", line);
    if (line !== earlier[index]) markChanged(item).append(element("del", "", earlier[index]));
    else if (brief && line === usual[index] && !ALWAYS_SHOWN.includes(index)) return;
    list.append(item);
  });
  const palette = element("div");
  palette.append(drawPegs(element("span", "pegs"), coloursOf(rules), rules));
  if (before && before.palette !== rules.palette) markChanged(palette);
  target.replaceChildren(element("h2", "", gameTitle(presetOf(rules))), palette, list);
}

/** @param {HTMLElement} item */
function markChanged(item) {
  item.className = "changed";
  item.prepend(element("span", "spoken", `${_("Changed:")} `));
  return item;
}
