// A challenge's results as they come.

import { listen } from "../lib/listen.js";

/** @param {string} id @param {(view: ChallengeView) => void} onView @param {(link: Link) => void} [onLink] */
export function watch(id, onView, onLink) {
  listen(`challenges/${id}`, (message) => "results" in message && onView(message), { onLink });
}

/** Goes once to the group's next code, so that Back doesn't lead there again.
 * @param {boolean} following False for someone who opened an old code, and wants to look at it.
 * @param {string} [page] @returns {(view: ChallengeView) => boolean} Whether it is leaving. */
export function follower(following, page = "") {
  return ({ next }) => {
    if (!following || !next) return false;
    following = false;
    location.assign(`/c/${next}/${page}`);
    return true;
  };
}
