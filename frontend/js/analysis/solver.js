// Keeps the analysis in step with the position: one request at a time, and again if it fails.

import { _ } from "../lib/i18n.js";
import { addressOf } from "../position/address.js";
import { askAnalysis } from "../position/request.js";

const RETRY_MS = 2000;
const REMEMBERED = 100;

export class Solver {
  /** By address, so that Back shows its answer at once. @type {Map<string, Reply<Analysis>>} */
  #replies = new Map();
  #asking = false;
  /** Why the latest request failed. */
  trouble = "";

  /** @param {() => void} onNews */
  constructor(onNews) {
    this.onNews = onNews;
  }

  /** Undefined until it has come, which `onNews` tells. @param {Position} position */
  replyFor(position) {
    const reply = this.#replies.get(addressOf(position));
    if (reply) this.trouble = "";
    else if (!this.#asking) this.#ask(position);
    return reply;
  }

  /** @param {Position} position */
  async #ask(position) {
    this.#asking = true;
    const reply = await askAnalysis(position);
    if (reply.code === "unavailable" || reply.code === "rate_limited") {
      this.trouble = _("No answer yet. Trying again…");
      this.onNews();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else {
      if (this.#replies.size === REMEMBERED) this.#replies.clear();
      this.#replies.set(addressOf(position), reply);
    }
    this.#asking = false;
    this.onNews();
  }
}
