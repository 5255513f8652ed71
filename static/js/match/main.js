// The match page: every change of the session redraws, in place, the screen that is showing.

import { $, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { announceChanges } from "./announcer.js";
import { bindAttention, drawAttention } from "./attention.js";
import { bindKeepsakes } from "./keepsakes.js";
import { bindKeyboard } from "./keyboard.js";
import { bindLobby, drawLobby } from "./lobby.js";
import { bindMenu, drawMenu } from "./menu.js";
import { bindPlay, drawPlay } from "./play.js";
import { bindRematch } from "./rematch.js";
import { drawResult } from "./result.js";
import { currentScene } from "./scene.js";
import { drawScores } from "./scores.js";
import { bindSeat } from "./seat.js";
import { connection, on, session, start } from "./session.js";
import { bindTalk, drawTalk } from "./talk.js";
import { bindThinkingAloud, drawThinkingAloud } from "./thinking-aloud.js";
import { bindTouch } from "./touch.js";

const SCREENS = { lobby: drawLobby, play: drawPlay, result: drawResult };

function draw() {
  const scene = currentScene();
  const focused = document.activeElement;
  const before = document.body.dataset.screen;
  Object.assign(document.body.dataset, { screen: scene.screen, you: scene.view.you ?? "" });
  for (const name of Object.keys(SCREENS)) $(`#${name}`).hidden = name !== scene.screen;
  if (scene.screen !== "play") $("#second-board").hidden = true;
  SCREENS[scene.screen](scene);
  drawScores(scene);
  drawMenu(scene);
  drawTalk(scene);
  drawThinkingAloud(scene);
  drawConnection();
  drawAttention(scene);
  announceChanges(scene);
  if (before && before !== scene.screen) {
    /** @type {HTMLDialogElement} */ ($("#rules-editor")).close();
    scrollTo(0, 0);
  }
  rescueFocus(focused, scene);
}

function drawConnection() {
  const lost = connection.state === "lost" ? _("Reconnecting… Your match is safe.") : "";
  document.body.dataset.connection = connection.state;
  setText($("#connection"), session.trouble || lost);
}

/** The focus moves only if what held it has gone. @param {Element | null} focused @param {Scene} scene */
function rescueFocus(focused, { screen }) {
  if (!focused || (focused.isConnected && !focused.closest("[hidden]"))) return;
  $({ lobby: "#lobby-title", play: "#dock", result: "#verdict" }[screen]).focus({ preventScroll: true });
}

bindPlay();
bindTouch();
bindKeyboard();
bindMenu();
bindSeat();
bindRematch();
bindTalk();
bindThinkingAloud();
bindKeepsakes();
bindAttention();
on("change", draw);
start();
bindLobby();
