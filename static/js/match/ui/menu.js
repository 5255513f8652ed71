// The match's menu: its rules, another device, and the ways out.

import { closeDialogs, openDialog, toast } from "../../lib/dialogs.js";
import { $, $$, setText } from "../../lib/dom.js";
import { isAlone, isWithPerson } from "../../lib/facts.js";
import { post } from "../../lib/requests.js";
import { copy } from "../../lib/sharing.js";
import { drawRules } from "../../rules/list.js";
import { gameTitle, sizeText } from "../../rules/text.js";

async function showDeviceLink() {
  /** @type {Reply<DeviceLink>} */
  const { url, qr, code, message } = await post("device");
  if (code) return toast(message);
  $("#device input").setAttribute("value", url);
  $("#device img").setAttribute("src", qr);
  $("#device .button").onclick = () => copy(url);
  openDialog("device");
}

/** @param {Page} page @returns {Drawing} */
export function bindMenu(page) {
  const exits = $$("[data-exit]");
  /** @param {HTMLElement} item @param {Scene} scene */
  const exitOf = (item, scene) => scene.exits[/** @type {keyof Scene["exits"]} */ (item.dataset.exit)];
  $("#open-device").addEventListener("click", showDeviceLink);
  for (const item of exits) {
    item.addEventListener("click", () => {
      const intent = exitOf(item, page.scene());
      closeDialogs();
      if (intent) page.act(intent);
    });
  }
  return (scene) => {
    const { view } = scene;
    const { you, phase, players, rules, preset } = view;
    for (const item of exits) item.hidden = !exitOf(item, scene);
    $("#open-device").hidden = !you;
    $("#menu-rounds").hidden = isAlone(view) || scene.screen !== "play";
    $("#menu-nudge").hidden = !you || !isWithPerson(view) || phase === "over" || !players.blue || !players.red;
    setText($("#rules-line"), `${gameTitle(preset)} · ${sizeText(rules)}`);
    drawRules($("#match-rules .rules-list"), rules, { alone: isAlone(view) });
  };
}
