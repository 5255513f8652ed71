// The site as an app: its service worker, its badge, and installing it.

import { closeDialogs } from "./dialogs.js";
import { bindPush, isIphoneTab } from "./push.js";

/** Missing over plain http. @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;

/** Have the service worker count the matches that wait, since it outlives this page. */
export function updateBadge() {
  if ("setAppBadge" in navigator) workers?.controller?.postMessage("badge");
}

/** A match that is in sight needs no notification. */
async function clearNotification() {
  const registration = await workers?.getRegistration();
  const shown = await registration?.getNotifications?.({ tag: location.pathname });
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
  const follow = () => (document.hidden ? updateBadge() : clearNotification().catch(() => {}));
  document.addEventListener("visibilitychange", follow);
  follow();
  if (matchMedia("(display-mode: standalone)").matches) updateBadge();
  offerToInstall(installable);
  bindPush(registered);
}
