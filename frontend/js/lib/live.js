// Keeps a page's `data-live` parts up to date. The server draws them, and escapes the names in them.
// Its socket only says when to fetch the page again.

import { localiseDates } from "./dates.js";
import { $$, setAttributes, setClasses } from "./dom.js";
import { _ } from "./i18n.js";
import { listen } from "./listen.js";
import { ownRelease, reloadFor } from "./release.js";
import { fetchWithin } from "./requests.js";
import { toast } from "./toast.js";

const ANSWER_MS = 15_000;
const RETRY_MS = 3000;
/** A tap this soon after a button has come or moved was meant for what stood there before. */
const SETTLE_MS = 450;
const NEAR = 22; // pixels: half of a button

export class LiveParts {
  /** Each part as the server last sent it. @type {Map<string, string>} */
  #sent = new Map($$("[data-live]").map((part) => [part.id, part.outerHTML]));
  #edition = document.body.dataset.edition;
  #asked = 0;
  #retry = 0;
  #draw;

  /** Make it before any script changes the parts.
   * @param {(part: HTMLElement) => void} [draw] Finishes a part, at first and each time that it is new. */
  constructor(draw) {
    this.#draw = draw;
    localiseDates(document);
    for (const part of $$("[data-live]")) draw?.(part);
    this.#listen();
    document.getElementById("live-form")?.addEventListener("submit", stayIfOffline);
    // Games alone are no part of the edition.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    addEventListener("pageshow", ({ persisted }) => persisted && this.refresh());
  }

  /** A first visit has nothing to follow. */
  #listen() {
    /** @param {Link} link */
    const onLink = (link) => setClasses(document.body, { "out-of-touch": link === "lost" || link === "blocked" });
    if (this.#edition) listen("home", (message) => this.#hear(message), { onLink, tellsIfHidden: true });
  }

  /** @param {{type: string, edition?: string, id?: string}} message */
  #hear({ type, edition, id = "" }) {
    if (type === "new_release") reloadFor(id);
    else if (edition && edition !== this.#edition) this.refresh();
  }

  async refresh() {
    clearTimeout(this.#retry);
    const asked = ++this.#asked;
    const response = await fetchWithin(ANSWER_MS, location.href, { headers: { "X-Refresh": "1" } });
    const text = response?.ok ? await response.text().catch(() => null) : null;
    if (asked !== this.#asked) return;
    if (!response || text === null) this.#retry = setTimeout(() => document.hidden || this.refresh(), RETRY_MS);
    else if (response.redirected) location.replace(response.url);
    else this.#show(new DOMParser().parseFromString(text, "text/html"));
  }

  /** @param {Document} page */
  #show(page) {
    const { edition } = page.body.dataset;
    if (!edition) return;
    const { release = "" } = page.documentElement.dataset;
    if (release !== ownRelease()) return reloadFor(release);
    const isFirst = !this.#edition;
    this.#edition = edition;
    if (isFirst) this.#listen();
    for (const fresh of $$("[data-live]", page)) {
      const shown = document.getElementById(fresh.id);
      if (!shown || fresh.outerHTML === this.#sent.get(fresh.id)) continue;
      this.#sent.set(fresh.id, fresh.outerHTML);
      localiseDates(fresh);
      replace(shown, fresh);
      this.#draw?.(fresh);
    }
  }
}

/** Or the browser's own error would replace the page. @param {SubmitEvent} event */
function stayIfOffline(event) {
  if (navigator.onLine) return;
  event.preventDefault();
  event.stopPropagation();
  toast(_("The server didn’t answer. Try again."));
}

/** What was unfolded stays so, and the focus stays with the same link or button.
 * @param {HTMLElement} shown @param {HTMLElement} fresh */
function replace(shown, fresh) {
  const focused = shown.querySelector(":focus");
  const places = new Map($$("button", shown).map((button) => [purposeOf(button), placeOf(button)]));
  for (const { id } of $$("details[open]", shown)) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  shown.replaceWith(fresh);
  const same = $$("a, button, summary", fresh).find((control) => focused && purposeOf(control) === purposeOf(focused));
  same?.focus({ preventScroll: true });
  for (const button of $$("button", fresh)) {
    if (button === same || Math.abs(placeOf(button) - (places.get(purposeOf(button)) ?? Infinity)) < NEAR) continue;
    setAttributes(button, { disabled: "" });
    setTimeout(setAttributes, SETTLE_MS, button, { disabled: null });
  }
}

/** @param {Element} control */
function placeOf(control) {
  return control.getBoundingClientRect().top;
}

/** @param {Element} control */
function purposeOf(control) {
  return (
    ["href", "formaction", "aria-describedby"].map((name) => control.getAttribute(name)).join() +
    control.parentElement?.id
  );
}
