// Where the page moves on by itself, once a round's end has had its moment.

import { isAlone } from "../../lib/facts.js";

/** The cover lifts, and the runner hops over the line. */
const FINALE_MS = 2600;
const GLANCE_MS = 1800;

/** Whether the board shows the end of the match's last round. @param {Sight} sight */
export function isFinale({ view, state, rounds, inSight }) {
  const shown = inSight.length > 0 && inSight.every(({ ending }) => ending) && rounds.length === view.rounds.length;
  return shown && state.view.phase === "over" && view.you !== null && !isAlone(view);
}

/** @param {Sight} sight @returns {{intent: Intent, afterMs: number} | null} */
export function onwardFrom(sight) {
  const { view, state, round, second, away, recap, held } = sight;
  if (recap) return held || state.outOfSight ? null : { intent: { do: "end-recap" }, afterMs: GLANCE_MS };
  if (isFinale(sight))
    return { intent: { do: "move-on" }, afterMs: view.you && view.rematch_offers[view.you] ? 0 : FINALE_MS };
  const finishedFirst = round?.solved && round.breaker === view.you && second && !second.ending;
  if (!finishedFirst || away.includes(second.breaker) || state.watched === second.number) return null;
  return { intent: { do: "look", round: second.number }, afterMs: GLANCE_MS };
}
