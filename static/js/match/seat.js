// Carrying a seat from one browser, or one address of this server, to another.

import { toast } from "../lib/dialogs.js";
import { $ } from "../lib/dom.js";
import { other } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { connection, on, session } from "./session.js";

const PROBE_MS = 4000;

export const matchUrl = $("#stage").dataset.url ?? "";
const path = new URL(matchUrl).pathname;

/** Read `#name` or `#name=value`, and take it out of the address bar. @param {string} name */
export function takeHash(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) history.replaceState(null, "", path);
  return value;
}

/** @param {string} action @param {Record<string, string>} [fields] @returns {Promise<any>} */
async function post(action, fields = {}) {
  const csrfmiddlewaretoken = $("[name=csrfmiddlewaretoken]").getAttribute("value") ?? "";
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
  try {
    const response = await fetch(path + action, { method: "POST", body, headers: { Accept: "application/json" } });
    return await response.json();
  } catch {
    return { code: "unavailable", message: _("The server didn’t answer. Try again.") };
  }
}

/** @returns {Promise<{url?: string, qr?: string, message?: string}>} */
export function deviceLink() {
  return post("device");
}

async function takeSeat() {
  const token = takeHash("seat");
  if (token === null) return;
  $("#join").inert = true; // whoever brings a seat must not join as their own guest meanwhile
  let reply = await post("seat", { token });
  while (reply.code === "unavailable") {
    toast(reply.message);
    await new Promise((resolve) => setTimeout(resolve, PROBE_MS));
    reply = await post("seat", { token });
  }
  if (reply.seat && reply.seat !== session.view.you) return location.reload();
  if (reply.message) toast(reply.message);
  $("#join").inert = false;
}

/** A cookie belongs to one address. A host who came in by another than the link's moves over to
 * it, seat and all, or opening their own link would make them their own guest. */
async function moveToSharedAddress() {
  const { you, players, phase } = session.view;
  const { origin } = new URL(matchUrl);
  if (origin === location.origin || !you || phase !== "lobby" || players[other(you)]) return;
  try {
    await fetch(`${origin}/healthz`, { mode: "no-cors", cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
  } catch {
    $("#unreachable").hidden = false;
    setTimeout(moveToSharedAddress, PROBE_MS);
    return;
  }
  const { url } = await deviceLink();
  if (url) location.replace(url);
}

export function bindSeat() {
  // A refused join shows this page at the form's address, which can't be reloaded.
  history.replaceState(null, "", path + location.hash);
  addEventListener("hashchange", takeSeat);
  takeSeat().then(moveToSharedAddress);
  // The guest who just sat down may be this very browser, in another tab.
  let seatFree = !session.view.players[other(session.view.host)];
  on("state", ({ you, players, host }) => {
    if (!seatFree || !players[other(host)]) return;
    seatFree = false;
    if (!you) connection.reconnect();
  });
}
