// The menu's ways out of a round or a match, and the match's own rules.

import { closeDialogs, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { $, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { drawRules } from "../lib/rules-text.js";
import { copy } from "../lib/sharing.js";
import { currentScene } from "./scene.js";
import { deviceLink } from "./seat.js";
import { send } from "./session.js";
import { nameOf } from "./wording.js";

/** @param {Scene} scene */
function ownAttempt({ view, inSight }) {
  return inSight.find(({ breaker, phase }) => breaker === view.you && ["guessing", "keying"].includes(phase));
}

async function showDeviceLink() {
  const { url, qr, message } = await deviceLink();
  if (!url || !qr) return toast(message ?? "");
  $("#device input").setAttribute("value", url);
  $("#device img").setAttribute("src", qr);
  $("#device .button").onclick = () => copy(url);
  openDialog("device");
}

export function bindMenu() {
  $("#open-device").addEventListener("click", showDeviceLink);
  $("#give-up").addEventListener("click", async () => {
    const round = ownAttempt(currentScene())?.number;
    if (await confirmed(_("Give up this round and see the code?"), _("Give up"))) send({ type: "give_up", round });
  });
  $("#resign").addEventListener("click", async () => {
    if (await confirmed(_("Resign, and lose the whole match?"), _("Resign"))) send({ type: "resign" });
  });
  $("#play-on").addEventListener("click", () => send({ type: "play_on" }));
  for (const button of [$("#call-off"), $("#accept-call-off")]) {
    button.addEventListener("click", () => {
      closeDialogs();
      send({ type: "call_off" });
    });
  }
}

/** @param {Scene} scene */
export function drawMenu(scene) {
  const { you, phase, players, calling_off: asking, rules, preset } = scene.view;
  const contest = you !== null && phase !== "over" && Boolean(players.blue && players.red);
  $("#open-device").hidden = you === null;
  $("#menu-nudge").hidden = !contest || scene.view.opponent !== "friend";
  $("#give-up").hidden = !ownAttempt(scene);
  $("#resign").hidden = !contest || phase !== "playing";
  $("#call-off").hidden = !contest || asking !== null;
  $("#calling-off").hidden = !contest || asking === null;
  $("#accept-call-off").hidden = asking === you;
  const request = asking === you ? _("You asked to call the match off.") : _("%(name)s asks to call the match off.", { name: nameOf(scene.view, asking) });
  setText($("#calling-off span"), asking ? request : "");
  for (const list of [$("#match-rules .rules-list"), $("#rules-beside")]) {
    drawRules(list, { rules, preset, alone: scene.view.opponent === "solo" });
  }
}
