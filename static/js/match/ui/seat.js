// Taking a seat, and carrying it from one browser, or one address of this server, to another.

import { toast } from "../../lib/dialogs.js";
import { $ } from "../../lib/dom.js";
import { other } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";

const PROBE_MS = 4000;
const ANSWER_MS = 15_000;

/** Null if it fails or takes longer. @param {number} ms @param {string} url @param {RequestInit} [options] */
export function fetchWithin(ms, url, options) {
  const patience = new AbortController(); // Safari 15 has no `AbortSignal.timeout`
  setTimeout(() => patience.abort(), ms);
  return fetch(url, { cache: "no-store", signal: patience.signal, ...options }).catch(() => null);
}

/** Read `#name` or `#name=value`, and take it out of the address bar. @param {string} name */
export function takeHash(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) history.replaceState(null, "", location.pathname);
  return value;
}

/** Post to an address under this match's.
 * @param {string} action @param {Record<string, string>} [fields] @returns {Promise<any>} */
export async function post(action, fields = {}) {
  const csrfmiddlewaretoken = $("[name=csrfmiddlewaretoken]").getAttribute("value") ?? "";
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
  const response = await fetchWithin(ANSWER_MS, action, {
    method: "POST",
    body,
    headers: { Accept: "application/json" },
  });
  const reply = await response?.json().catch(() => null);
  return reply ?? { code: "unavailable", message: _("The server didn’t answer. Try again.") };
}

/** @param {Page} page */
async function takeSeat(page) {
  const token = takeHash("seat");
  if (token === null) return;
  const form = /** @type {HTMLFieldSetElement} */ ($("#join fieldset"));
  form.disabled = true; // whoever brings a seat must not join as their own guest meanwhile
  let reply = await post("seat", { token });
  while (reply.code === "unavailable") {
    toast(reply.message);
    await new Promise((resolve) => setTimeout(resolve, PROBE_MS));
    reply = await post("seat", { token });
  }
  if (reply.seat && reply.seat !== page.scene().view.you) return location.reload();
  if (reply.message) toast(reply.message);
  form.disabled = false;
}

/** A cookie belongs to one address. A host who came in by another than the link's moves over to
 * it, seat and all, or opening their own link would make them their own guest. @param {Page} page */
async function moveToSharedAddress(page) {
  const { you, players, phase } = page.scene().view;
  const { origin } = new URL(page.url);
  if (origin === location.origin || !you || phase !== "lobby" || players[other(you)]) return;
  if (!(await fetchWithin(PROBE_MS, `${origin}/healthz`, { mode: "no-cors" }))) {
    $("#unreachable").hidden = false;
    setTimeout(moveToSharedAddress, PROBE_MS, page);
    return;
  }
  const { url } = await post("device");
  if (url) location.replace(url);
}

/** @param {Page} page */
export function bindSeat(page) {
  // A refused join shows this page at the form's address, which can't be reloaded.
  history.replaceState(null, "", new URL(page.url).pathname + location.hash);
  addEventListener("hashchange", () => takeSeat(page));
  takeSeat(page).then(() => moveToSharedAddress(page));
  const opened = page.scene().view;
  let seatFree = !opened.players[other(opened.host)];
  // Someone who opens an old match wants to look at it, not to be whisked to the next.
  let following = opened.rematch === null;
  page.on("drawn", () => {
    const { you, players, host, rematch } = page.scene().view;
    if (following && you && rematch) {
      following = false;
      location.assign(`../${rematch}/`);
    }
    if (!seatFree || !players[other(host)]) return;
    seatFree = false;
    // The guest who just sat down may be this very browser, in another tab.
    if (!you) page.reconnect();
  });
}
