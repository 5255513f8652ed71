// Requests that a script makes.

import { $ } from "./dom.js";
import { _, language } from "./i18n.js";
import { ownRelease } from "./release.js";

const ANSWER_MS = 15_000;
const HEALTH_MS = 10_000;

/** Null if it fails or takes longer. @param {number} ms @param {string} url @param {RequestInit} [options] */
export function fetchWithin(ms, url, options) {
  const patience = new AbortController(); // Safari 15 has no `AbortSignal.timeout`
  setTimeout(() => patience.abort(), ms);
  return fetch(url, { cache: "no-store", signal: patience.signal, ...options }).catch(() => null);
}

/** Post a form, and give the server's JSON reply or an error in the same shape.
 * @template T @param {string} url @param {Record<string, string>} [fields] @returns {Promise<Reply<T>>} */
export async function post(url, fields = {}) {
  const csrfmiddlewaretoken = $("[name=csrfmiddlewaretoken]").getAttribute("value") ?? "";
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
  return replyTo(url, body);
}

/** @template T @param {string} url @param {URLSearchParams | string} body @returns {Promise<Reply<T>>} */
export async function replyTo(url, body) {
  const headers = { Accept: "application/json", "Accept-Language": language };
  const response = await fetchWithin(ANSWER_MS, url, { method: "POST", body, headers });
  const reply = await response?.json().catch(() => null);
  /** @type {HttpError} */
  const silence = { code: "unavailable", message: _("The server didn’t answer. Try again.") };
  return reply ?? silence;
}

/** The text of the health check, or "" if nothing answers. */
export async function askHealth() {
  return (await (await fetchWithin(HEALTH_MS, "/healthz"))?.text().catch(() => "")) ?? "";
}

/** @param {string} path @param {boolean} hidden */
export function openSocket(path, hidden) {
  const query = `lang=${language}&hidden=${Number(hidden)}&release=${ownRelease()}`;
  return new WebSocket(`${location.origin.replace("http", "ws")}/ws/v1/${path}?${query}`);
}
