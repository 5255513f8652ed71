// The site as an app: its service worker, its badge, and installing it.

import { closeDialogs } from "./dialogs.js";
import { bindPush, isIphoneTab } from "./push.js";

/** Missing over plain http. @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;

/** Show on the app's icon in how many matches a friend waits. */
export async function updateBadge() {
  if (!navigator.setAppBadge) return;
  try {
    const { waiting } = await (await fetch("/waiting")).json();
    if (Number.isInteger(waiting)) await navigator.setAppBadge(waiting);
  } catch {
    // The badge stays as it is.
  }
}

/** A match that is in sight needs no notification. */
async function clearNotification() {
  const registration = await workers?.getRegistration();
  const shown = await registration?.getNotifications?.({ tag: location.pathname.replace(/rounds\/.*/, "") });
  for (const notification of shown ?? []) notification.close();
}

/** @param {Promise<{prompt(): void}>} installable */
async function offerToInstall(installable) {
  const [button, byHand] = ["install", "install-by-hand"].map((id) => document.getElementById(id));
  if (!button || !byHand) return;
  byHand.hidden = !isIphoneTab();
  const offer = await installable;
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true; // an offer can be used once
    closeDialogs();
    offer.prompt();
  };
}

/** @param {Promise<any>} installable The browser's `beforeinstallprompt` event, if it ever comes. */
export function bindApp(installable) {
  const registered = workers?.register(`/worker-${document.documentElement.lang}.js`).catch(() => null);
  // With the timer, a page that is only being left for another asks nothing.
  const follow = () => (document.hidden ? setTimeout(updateBadge) : clearNotification().catch(() => {}));
  document.addEventListener("visibilitychange", follow);
  follow();
  if (location.pathname === "/" || matchMedia("(display-mode: standalone)").matches) updateBadge();
  offerToInstall(installable);
  bindPush(registered);
}
