// The dialog in which a player proposes rules, in the lobby or for a rematch.

import { closeDialogs, openDialog } from "../../lib/dialogs.js";
import { $, embedded, setText } from "../../lib/dom.js";
import { other } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { RulesForm } from "../../rules/form.js";
import { sameRules } from "../../rules/legal.js";
import { commandForRules } from "../state/match-prompt.js";
import { sidesOf } from "../state/wording.js";

const response = await fetch(`/rules/editor?opponent=${embedded("view").opponent}`);
if (!response.ok) throw new Error(response.statusText);
document.body.insertAdjacentHTML("beforeend", await response.text());
await new Promise((resolve) => Object.assign($("#rules-editor link"), { onload: resolve, onerror: resolve }));

const element = $("#rules-editor form");
const form = new RulesForm(element);
/** The rules on offer when the player last saw them, and whether the form holds unsent changes. */
const editing = { offered: /** @type {Rules | null} */ (null), unsent: false, sentToJoin: false };

/** @param {Scene} scene */
function onOffer({ view, offer }) {
  return offer?.rules ?? view.rules;
}

/** @param {Page} page */
function bind(page) {
  element.addEventListener("change", () => {
    editing.unsent = true;
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!form.check()) return;
    const scene = page.scene();
    const command = commandForRules(scene, form.read());
    closeDialogs();
    Object.assign(editing, { unsent: false, sentToJoin: !scene.view.you });
    if (command) page.act({ do: scene.view.you ? "send" : "join", command });
  });
  page.on("refused", ({ command }) => {
    editing.unsent ||= "rules" in command;
  });
  // If the friend proposes meanwhile, say so in the editor and keep the player's edits.
  page.on("drawn", () => {
    const scene = page.scene();
    if (!$("#rules-editor").hasAttribute("open")) return;
    if (scene.screen === "play") return closeDialogs();
    const overtaken = editing.offered && !sameRules(editing.offered, onOffer(scene));
    const news = _("Your friend has proposed other rules meanwhile. Close this to see them: yours are kept.");
    setText($("#editor-news"), overtaken ? news : "");
  });
}

/** @param {Page} page */
export function editRules(page) {
  if (!editing.offered) bind(page);
  editing.offered = onOffer(page.scene());
  const { view } = page.scene();
  const { you, names } = sidesOf(view);
  const own = you ?? view.host;
  form.handicap.own = own;
  form.handicap.name(you ? "" : (names[own] ?? ""), names[other(own)] ?? "");
  const joiningFailed = editing.sentToJoin && !page.scene().view.you;
  if (!editing.unsent && !joiningFailed) form.fill(editing.offered);
  setText($("#editor-news"), "");
  openDialog("rules-editor");
}
