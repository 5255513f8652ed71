// Starting a practice from a script. It is a match page of its own.

import { newOnce } from "./facts.js";
import { post } from "./requests.js";

/** Asking again after a lost reply finds the same practice. Coming back from one starts another. */
let once = newOnce();
let asking = false;

addEventListener("pageshow", () => {
  once = newOnce();
  asking = false;
});

/** Goes there, or gives the reason why not.
 * @param {string} url @param {Record<string, string>} fields @param {string} [more] For the new page's query. */
export async function startPractice(url, fields, more = "") {
  if (asking) return "";
  asking = true;
  /** @type {Reply<Started>} */
  const reply = await post(url, { ...fields, once });
  asking = false;
  if (reply.url) location.assign(reply.url + more);
  return reply.message ?? "";
}
