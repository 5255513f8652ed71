// A socket for a page that makes no moves, and only listens.

import { Connection, isOwnHealth } from "./connection.js";
import { askHealth, openSocket } from "./requests.js";

/** @param {string} path @param {(message: any) => void} onMessage
 * @param {{onLink?: (link: Link) => void, tellsIfHidden?: boolean}} [options] */
export function listen(path, onMessage, { onLink, tellsIfHidden = false } = {}) {
  let timer = 0;
  const plan = () => {
    clearTimeout(timer);
    if (connection.dueAt < Infinity) timer = setTimeout(tick, Math.ceil(connection.dueAt - performance.now()));
  };
  const tick = () => {
    connection.tick();
    plan();
  };
  const check = () => {
    connection.check();
    plan();
  };
  const connection = new Connection({
    open: (hidden) => openSocket(path, hidden),
    probe: async () => isOwnHealth(await askHealth()),
    now: () => performance.now(),
    onMessage,
    onLink(link) {
      plan();
      onLink?.(link);
    },
  });
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => {
    if (tellsIfHidden) connection.setHidden(document.hidden);
    else if (!document.hidden) connection.check();
    plan();
  });
  addEventListener("pagehide", () => connection.close());
  addEventListener("pageshow", ({ persisted }) => persisted && connection.reconnect());
  connection.setHidden(tellsIfHidden && document.hidden);
  connection.reconnect();
}
