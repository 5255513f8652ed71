// The match's menu: its rules, another device, and the ways out.

import { closeDialogs, openDialog, toast } from "../../lib/dialogs.js";
import { $, $$, setText } from "../../lib/dom.js";
import { isAlone, SEATS } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { post } from "../../lib/requests.js";
import { copy } from "../../lib/sharing.js";
import { drawRules } from "../../rules/list.js";
import { gameTitle, sizeText } from "../../rules/text.js";
import { nameOf, sidesOf } from "../state/wording.js";

/** @param {View} view @param {Seat} [seat] The player who leaves a shared device. */
async function showDeviceLink(view, seat) {
  /** @type {Reply<DeviceLink>} */
  const { url, qr, code, message } = await post(`/m/${view.id}/device`, seat && { seat });
  if (code) return toast(message);
  $("#device input").setAttribute("value", url);
  $("#device img").setAttribute("src", qr);
  $("#device .button").onclick = () => copy(url);
  $("#device .notice").hidden = $("#device small").hidden = Boolean(seat);
  $("#moving").hidden = !seat;
  if (seat)
    setText(
      $("#moving"),
      _("Open this on %(name)s’s own device. This one stays with the other player.", { name: nameOf(view, seat) }),
    );
  openDialog("device");
}

/** @param {Page} page @returns {Drawing} */
export function bindMenu(page) {
  const exits = $$("[data-exit]");
  /** @param {HTMLElement} item @param {Scene} scene */
  const exitOf = (item, scene) => scene.exits[/** @type {keyof Scene["exits"]} */ (item.dataset.exit)];
  $("#open-device").addEventListener("click", () => showDeviceLink(page.scene().view));
  const moves = $$("[data-moves]");
  moves.forEach((item, index) => {
    item.addEventListener("click", () => showDeviceLink(page.scene().view, SEATS[index]));
  });
  let shared = page.scene().view.shared;
  page.on("drawn", () => {
    if (shared && !page.scene().view.shared) closeDialogs(); // the link has been opened
    shared = page.scene().view.shared;
  });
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
    $("#open-device").hidden = !you || view.shared;
    moves.forEach((item, index) => {
      const who = { name: nameOf(view, SEATS[index], 14) };
      setText($(`[data-exit=${SEATS[index]}]`), _("%(name)s resigns", who));
      item.hidden = !you || !view.shared;
      setText(item, _("Move %(name)s to another device", who));
    });
    $("#menu-rounds").hidden = isAlone(view) || scene.screen !== "play";
    $("#menu-nudge").hidden = !you || !view.kind.apart || phase === "over" || !players.blue || !players.red;
    setText($("#rules-line"), `${gameTitle(preset)} · ${sizeText(scene.round?.rules ?? rules)}`);
    drawRules($("#match-rules .rules-list"), rules, { alone: isAlone(view), sides: sidesOf(view) });
  };
}
