// Opens a round's review.

/** @param {Page} page */
export function bindReviewOpener(page) {
  page.handle("review", ({ round }) => location.assign(`rounds/${round}/review/`));
}
