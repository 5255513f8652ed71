// Opens a round's review over the match, and keeps it in step with the address bar.

import { toast } from "../../lib/dialogs.js";
import { $, closest, loadStyles } from "../../lib/dom.js";
import { _, coachTexts } from "../../lib/i18n.js";

/** @typedef {typeof import("../../coach/review/screen.js")} ReviewModule */

/** @param {Page} page */
export function bindReviewOpener(page) {
  const home = `/m/${page.scene().view.id}/`;
  /** @param {string} path @returns {number} 0 unless the path is that of one of this match's reviews. */
  const roundAt = (path) => Number(path.match(`^${home}rounds/(\\d+)/review/$`)?.[1] ?? 0);
  /** @type {Promise<[ReviewModule, unknown, unknown]> | undefined} */
  let loading;
  /** @type {ReturnType<ReviewModule["bindReview"]> | undefined} */
  let review;

  async function load() {
    loading ??= Promise.all([
      import("../../coach/review/screen.js"),
      coachTexts(),
      loadStyles($("#stage").dataset.reviewStyles),
    ]);
    const [{ bindReview }] = await loading;
    review ??= bindReview(page, { open, leave });
  }

  /** The address alone says whether a review is open, so Back and Forward need nothing more. */
  async function follow() {
    if (!review && roundAt(location.pathname)) await load().catch(recover);
    review?.show(roundAt(location.pathname));
    document.body.classList.remove("awaiting-review");
  }

  /** A browser never asks again for a module that has failed, so only a new page can get it. */
  function recover() {
    const isNewPage = document.body.matches(".awaiting-review");
    if (page.scene().state.link === "open" && !isNewPage) return location.reload();
    toast(_("The server didn’t answer. Try again."));
    leave();
  }

  /** @param {number} round */
  function open(round) {
    const address = `${home}rounds/${round}/review/${location.search}`;
    if (roundAt(location.pathname)) history.replaceState(history.state, "", address);
    else history.pushState({ overMatch: true }, "", address);
    follow();
  }

  function leave() {
    if (!roundAt(location.pathname)) return;
    // Whoever came straight to the review has no match page to go back to.
    if (history.state?.overMatch) history.back();
    else history.replaceState(null, "", home + location.search);
  }

  page.handle("review", ({ round }) => open(round));
  // Fetched as soon as it is offered, so that it opens at once. A failure is dealt with on opening.
  page.on("drawn", () => {
    const { tools, screen, state } = page.scene();
    const offered = screen === "result" || tools.some(({ intent }) => intent?.do === "review");
    if (offered && !loading && state.link === "open") load().catch(() => {});
  });
  document.addEventListener("click", (event) => {
    const link = /** @type {HTMLAnchorElement | null} */ (closest(event, "a[href]"));
    const round = roundAt(link?.pathname ?? "");
    if (!round || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(round);
  });
  addEventListener("popstate", follow);
  follow();
}
