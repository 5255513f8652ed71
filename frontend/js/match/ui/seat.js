// Carrying a seat: to another browser, to another address of this server, and into a rematch.

import { $ } from "../../lib/dom.js";
import { other } from "../../lib/facts.js";
import { dropForms } from "../../lib/forms.js";
import { _ } from "../../lib/i18n.js";
import { fetchWithin, post } from "../../lib/requests.js";
import { toast } from "../../lib/toast.js";

const RETRY_MS = 4000;

/** Read `#name` or `#name=value`, and take it out of the address bar. @param {string} name */
export function takeHash(name) {
  const value = new URLSearchParams(location.hash.slice(1)).get(name);
  if (value !== null) history.replaceState(null, "", location.pathname);
  return value;
}

/** @param {Page} page */
async function takeSeat(page) {
  const token = takeHash("seat");
  if (token === null) return;
  document.documentElement.classList.add("bringing-seat");
  const url = `/m/${page.scene().view.id}/seat`;
  /** @type {Reply<SeatTaken>} */
  let reply = await post(url, { token });
  while (reply.code === "unavailable") {
    toast(reply.message);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    reply = await post(url, { token });
  }
  if (reply.seat && reply.seat !== page.scene().view.you) return location.reload();
  if (reply.message) toast(reply.message);
  document.documentElement.classList.remove("bringing-seat");
}

/** Moves a host, with their seat, to the invitation link's origin. Cookies are per origin, so
 * otherwise opening their own link would make them the guest. @param {Page} page */
async function moveToSharedAddress(page) {
  const { id, you, players, phase, reserved } = page.scene().view;
  const { origin } = new URL(page.url);
  if (origin === location.origin || reserved || !you || phase !== "lobby" || players[other(you)]) return;
  if (!(await fetchWithin(RETRY_MS, `${origin}/healthz`, { mode: "no-cors" }))) {
    $("#unreachable").hidden = false;
    setTimeout(moveToSharedAddress, RETRY_MS, page);
    return;
  }
  /** @type {Reply<DeviceLink>} */
  const { url } = await post(`/m/${id}/device`, { moving: "1" });
  if (url) location.replace(url);
}

/** @param {Page} page */
export function bindSeat(page) {
  // A refused join shows this page at the form's address, which can't be reloaded.
  if (location.pathname.endsWith("/join")) history.replaceState(null, "", `.${location.hash}`);
  if (takeHash("unseated") !== null) toast(_("This browser’s seat was ended from another browser."));
  addEventListener("hashchange", () => takeSeat(page));
  takeSeat(page).then(() => moveToSharedAddress(page));
  const opened = page.scene().view;
  let seatFree = !opened.players[other(opened.host)];
  // Someone who opens an old match wants to look at it, so follow only a rematch made after loading.
  let following = opened.rematch === null;
  let seated = false;
  page.on("drawn", () => {
    const { you, players, host, rematch } = page.scene().view;
    if (you && !seated) dropForms();
    seated = Boolean(you);
    if (following && you && rematch) {
      following = false;
      // Again on leaving, since the player may type on while the next page is on its way.
      const carry = () => page.act({ do: "carry-message" });
      carry();
      addEventListener("pagehide", carry, { once: true });
      location.assign(`/m/${rematch}/`);
    }
    if (!seatFree || !players[other(host)]) return;
    seatFree = false;
    // The guest who just sat down may be this very browser, in another tab.
    if (!you) page.reconnect();
  });
}
