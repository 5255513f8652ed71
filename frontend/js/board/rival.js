// In a race, a strip with the other player's keys, each beside the same row of this board.

import { $, $$, element, setAttributes, setClasses, setText } from "../lib/dom.js";
import { drawKeys } from "./pieces.js";

export class Rival {
  /** The strip, with the name at its head. */
  element = element("div", "rival-strip");

  constructor() {
    this.element.append(element("i", "runner"), element("bdi"));
    setAttributes(this.element, { "aria-hidden": true });
  }

  /** @param {Picture} picture @param {HTMLElement[]} rows @param {boolean} moving */
  draw({ rival }, rows, moving) {
    this.element.hidden = !rival;
    setAttributes(this.element, { "data-seat": rival?.seat, "data-spare": rival?.spare });
    setText($("bdi", this.element), rival?.name ?? "");
    for (const [index, item] of rows.entries()) {
      const [keys, [drawn]] = [rival?.keys[index], $$(".rival-keys", item)];
      setClasses(item, { rivalled: keys });
      if (!keys) drawn?.remove();
      if (!rival || !keys) continue;
      const tray = drawn ?? item.appendChild(element("span", "keys rival-keys"));
      setAttributes(tray, { "aria-hidden": true });
      setClasses(tray, { broken: keys.black === rival.holes });
      drawKeys(tray, keys, rival.holes, moving);
    }
  }
}
