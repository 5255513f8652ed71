// The dialog in which a player proposes rules, in the lobby or for a rematch.

import { closeDialogs, openDialog } from "../../lib/dialogs.js";
import { $, setText } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { RulesForm } from "../../rules/form.js";
import { sameRules } from "../../rules/legal.js";
import { commandForRules } from "../state/match-prompt.js";

const element = $("#rules-editor form");
const form = new RulesForm(element);
const styles = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: $("#rules-editor").dataset.styles,
});
const styled = new Promise((resolve) => {
  styles.onload = styles.onerror = resolve;
});
document.head.append(styles);
/** The rules on offer when the player last saw them, and whether the form holds unsent changes. */
const editing = { offered: /** @type {Rules | null} */ (null), unsent: false };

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
    if (command) page.act({ do: scene.view.you ? "send" : "join", command });
  });
  // Changes stay in the form until the server has them on offer, whatever the friend proposes meanwhile.
  page.on("drawn", () => {
    const scene = page.scene();
    if (editing.unsent && sameRules(form.read(), onOffer(scene)) && !scene.state.pending.length) editing.unsent = false;
    if (!$("#rules-editor").hasAttribute("open")) return;
    if (scene.screen === "play") return closeDialogs();
    const overtaken = editing.offered && !sameRules(editing.offered, onOffer(scene));
    const news = _("Your friend has proposed other rules meanwhile. Close this to see them: yours are kept.");
    setText($("#editor-news"), overtaken ? news : "");
  });
}

/** @param {Page} page */
export async function editRules(page) {
  await styled;
  if (!editing.offered) bind(page);
  editing.offered = onOffer(page.scene());
  if (!editing.unsent) form.fill(editing.offered);
  setText($("#editor-news"), "");
  openDialog("rules-editor");
}
