// The match's menu: its rules, and the ways out.

import { drawRules } from "../../board/rules-list.js";
import { closeDialogs } from "../../lib/dialogs.js";
import { $, $$, setText } from "../../lib/dom.js";
import { isAlone } from "../../lib/facts.js";
import { gameTitle, sizeText } from "../../rules/text.js";
import { awaitsFriend } from "../state/scene.js";
import { sidesOf } from "../state/wording.js";

/** @param {Page} page @returns {Drawing} */
export function bindMenu(page) {
  const exits = $$("[data-exit]");
  /** @param {HTMLElement} item @param {Scene} scene */
  const exitOf = (item, scene) => scene.exits[/** @type {keyof Scene["exits"]} */ (item.dataset.exit)];
  for (const item of exits) {
    item.addEventListener("click", () => {
      const intent = exitOf(item, page.scene());
      closeDialogs();
      if (intent) page.act(intent);
    });
  }
  return (scene) => {
    const { view } = scene;
    const { you, rules, preset } = view;
    for (const item of exits) item.hidden = !exitOf(item, scene);
    $("#menu-device").hidden = !you || view.shared;
    $("#menu-rounds").hidden = isAlone(view) || scene.screen !== "play";
    $("#menu-nudge").hidden = !awaitsFriend(scene);
    for (const group of $$("#menu .apart")) group.hidden = !group.querySelector(":scope > :not([hidden])");
    setText($("#rules-line"), `${gameTitle(preset)} · ${sizeText(scene.round?.rules ?? rules)}`);
    drawRules($("#match-rules .rules-list"), rules, {
      alone: isAlone(view),
      sides: sidesOf(view),
      withWay: view.kind.apart,
    });
  };
}
