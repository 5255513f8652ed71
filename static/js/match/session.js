// The match as the server last told it, and the commands that it hasn't confirmed yet.

import { toast } from "../lib/dialogs.js";
import { embedded } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { Connection } from "./connection.js";

const RESEND_MS = 1500;
/** These name no round and row, so they name their view. A much later resend is then refused. */
const UNPLACED = ["resign", "call_off", "play_on", "rematch", "no_rematch"];
const PASSING = ["unavailable", "rate_limited"];

/** @type {Map<string, ((message: Message) => void)[]>} */
const listeners = new Map();
/** @type {Map<string, (reply: Message) => void>} */
const awaiting = new Map();

export const session = {
  /** @type {View} */
  view: embedded("view"),
  viewAt: performance.now(),
  /** @type {Seat[] | null} */
  online: null,
  /** Why the server won't serve us just now, in its own words. */
  trouble: "",
  /** @type {Message[]} */
  unconfirmed: [],
};

const scheme = location.protocol === "https:" ? "wss" : "ws";
const address = `${scheme}://${location.host}/ws/v1/matches/${session.view.id}?lang=${document.documentElement.lang}`;
export const connection = new Connection(address, receive, changed);

/** Listen for a type of message from the server, or for any "change" of the session.
 * @param {string} type @param {(message: Message) => void} listener */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/** @param {Message} message */
function emit(message) {
  for (const listener of listeners.get(message.type) ?? []) listener(message);
}

export function changed() {
  emit({ type: "change" });
}

/** What this browser keeps about its seat in this match.
 * @template T @param {string} name @param {T} fallback @returns {T} */
export function kept(name, fallback) {
  return recall(`${session.view.id}:${session.view.you}:${name}`, fallback);
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  remember(`${session.view.id}:${session.view.you}:${name}`, value);
}

/** Send a command until it is answered, across reconnects and reloads.
 * @param {Message} command @param {(reply: Message) => void} [onReply] By default, errors are toasted. */
export function send(command, onReply) {
  const ref = Math.random().toString(36).slice(2);
  if (onReply) awaiting.set(ref, onReply);
  const version = UNPLACED.includes(command.type) ? session.view.version : undefined;
  const message = { ...command, ref, version };
  changeUnconfirmed((commands) => [...commands, message]);
  connection.send(message);
  if (version && connection.state === "lost") toast(_("That will be sent when the connection is back."));
  changed();
}

/** @param {string} type @param {number} [round] */
export function isSending(type, round) {
  return session.unconfirmed.some((command) => command.type === type && command.round === round);
}

/** Null while we can't know. @param {Seat} seat */
export function isOnline(seat) {
  return session.online && connection.state === "open" ? session.online.includes(seat) : null;
}

export function start() {
  session.unconfirmed = kept("unconfirmed", []);
  addEventListener("storage", changed);
  connection.start();
  changed();
}

/** The stored list is shared with other tabs, so it is changed, never replaced by this tab's.
 * @param {(commands: Message[]) => Message[]} change */
function changeUnconfirmed(change) {
  session.unconfirmed = change(session.unconfirmed);
  const stored = change(kept("unconfirmed", []));
  keep("unconfirmed", stored.length ? stored : null);
}

/** Another tab's commands too, since it may have been closed. */
function resend() {
  const all = [...kept("unconfirmed", session.unconfirmed), ...session.unconfirmed];
  session.unconfirmed = [...new Map(all.map((command) => [command.ref, command])).values()];
  session.unconfirmed.forEach((command) => connection.send(command));
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "state") {
    Object.assign(session, { view: message, viewAt: performance.now(), trouble: "" });
    if (message.opening) resend();
  } else if (message.type === "presence") {
    session.online = message.online;
  } else if (message.type === "ok" || message.type === "error") {
    settle(message);
  }
  emit(message);
  changed();
}

/** @param {Message} reply */
function settle(reply) {
  const passing = PASSING.includes(reply.code);
  const command = session.unconfirmed.find(({ ref }) => ref === reply.ref);
  if (passing || connection.state !== "open") session.trouble = reply.message ?? "";
  else if (command || !session.unconfirmed.length) session.trouble = "";
  if (!command) return;
  if (passing) {
    setTimeout(() => session.unconfirmed.includes(command) && connection.send(command), RESEND_MS);
    return;
  }
  changeUnconfirmed((commands) => commands.filter(({ ref }) => ref !== command.ref));
  const onReply = awaiting.get(reply.ref);
  awaiting.delete(reply.ref);
  if (onReply) onReply(reply);
  else if (reply.type === "error") toast(reply.message);
}
