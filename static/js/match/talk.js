// The chat and its one-tap reactions.

import { closeDialogs, toast } from "../lib/dialogs.js";
import { $, $$, element, resize, setText } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { prefer, preferences } from "../lib/preferences.js";
import { announce } from "./announcer.js";
import { changed, keep, kept, on, send, session } from "./session.js";
import { nameOf } from "./wording.js";

/** @typedef {{number: number, seat: Seat, text: string, id: unknown}} Line */

const panel = /** @type {HTMLDialogElement} */ ($("#talk"));
const input = /** @type {HTMLInputElement} */ ($("#message"));
const mute = /** @type {HTMLInputElement} */ ($("#mute"));
const wide = matchMedia("(min-width: 860px) and (min-height: 560px)");

/** @type {Line[]} */
let lines = [];

export function bindTalk() {
  on("chat_log", ({ messages }) => (lines = messages));
  on("chat", (message) => heard(/** @type {Line & Message} */ (message)));
  $("form", panel).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.normalize().trim();
    if ([...text].length > facts.longestMessage) return toast(_("A message must have from 1 to 300 characters."));
    if (text) say(text);
    input.value = "";
  });
  for (const reaction of $$("#reactions button")) {
    reaction.addEventListener("click", ({ detail: clicks }) => {
      say(reaction.textContent ?? "");
      closeDialogs();
      if (clicks) $("#dock").focus({ preventScroll: true }); // or Enter would react again
    });
  }
  mute.addEventListener("change", () => {
    prefer({ muted: mute.checked });
  });
  $("#open-talk").addEventListener("click", () => {
    panel.showModal();
    changed();
    $("#messages").scrollTop = $("#messages").scrollHeight;
  });
  wide.addEventListener("change", changed);
}

/** @param {string} text */
function say(text) {
  send({ type: "chat", text, id: Math.random().toString(36).slice(2) }, (reply) => {
    if (reply.type === "ok") return;
    toast(reply.message);
    input.value ||= text;
  });
}

/** @param {Line} line */
function heard(line) {
  if (lines.some(({ number }) => number === line.number)) return;
  lines = [...lines, line].sort((a, b) => a.number - b.number);
  if (line.seat === session.view.you || preferences().muted) return;
  const text = `${nameOf(session.view, line.seat)}: ${line.text}`;
  if (panel.open) announce(text);
  else toast(text, "glimpse");
}

/** @param {Scene} scene */
export function drawTalk({ view, screen }) {
  const available = Boolean(view.you && view.opponent === "friend" && view.players.blue && view.players.red);
  const beside = available && wide.matches && screen !== "lobby";
  if (!panel.matches(":modal")) panel.toggleAttribute("open", beside); // `show()` would take the focus
  $("#open-talk").hidden = !available || beside;
  mute.checked = preferences().muted;
  $("#open-talk").classList.toggle("muted", mute.checked);
  const shown = lines.filter(({ seat }) => !mute.checked || seat === view.you);
  const newest = shown.at(-1)?.number ?? 0;
  if (panel.open && newest > kept("read", 0)) keep("read", newest);
  const read = kept("read", 0);
  setText($("#unread"), shown.filter(({ seat, number }) => seat !== view.you && number > read).length || "");
  if (panel.open) drawLines(view, shown);
}

/** @param {View} view @param {Line[]} shown */
function drawLines(view, shown) {
  const sending = session.unconfirmed.filter(({ type, id }) => type === "chat" && !shown.some((line) => line.id === id));
  const all = [...shown, ...sending.map(({ text }) => ({ seat: view.you, text }))];
  const list = $("#messages");
  const grew = all.length > list.children.length;
  resize(list, all.length, blankLine).forEach((line, index) => {
    line.classList.toggle("own", all[index].seat === view.you);
    line.classList.toggle("unconfirmed", index >= shown.length);
    setText($(".spoken", line), `${nameOf(view, all[index].seat)}: `);
    setText($("bdi", line), all[index].text);
  });
  if (grew) list.scrollTop = list.scrollHeight;
}

function blankLine() {
  const line = element("p");
  line.append(element("span", "spoken"), element("bdi"));
  return line;
}
