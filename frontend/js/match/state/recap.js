// In A code a day, a visit opens with a replay of how the friend did on this player's code.

import { other } from "../../lib/facts.js";
import { wayOf } from "../../rules/legal.js";

const SLOWEST_ROW_MS = 700;
const ALL_ROWS_MS = 4000;

/** @param {View} view */
export function isByVisits({ kind, rules }) {
  return kind.apart && wayOf(rules) === "daily";
}

/** Whether this player breaks their code before they hide the next. A friend who is here would have to wait.
 * @param {State} state */
export function breaksFirst({ view, online, hidden }) {
  const friend = view.you && other(view.you);
  return friend !== null && isByVisits(view) && (!online?.includes(friend) || hidden.includes(friend));
}

/** Whether this player has done all that they can, and the friend is away. @param {Sight} sight */
export function isVisitOver({ state, view, absence, calls }) {
  return absence !== null && breaksFirst(state) && view.phase === "playing" && !calls.length && !view.may_lapse;
}

/** At a visit's end, the board with this player's code. Their own would look like a row to fill.
 * @param {State} state @param {Round[]} inSight */
export function restingBoard(state, inSight) {
  const { view, online } = state;
  const own = inSight.find(({ breaker }) => breaker === view.you);
  const isDone = online && breaksFirst(state) && own?.phase === "coding";
  return isDone ? inSight.find(({ maker, phase }) => maker === view.you && phase === "guessing") : undefined;
}

/** The friend's last finished round against this player's code. @param {View} view */
function friendsLastRound({ rounds, you }) {
  return rounds.filter(({ maker, score }) => maker === you && score !== null).pop();
}

/** That round, until this browser has shown it. @param {View} view @param {State} state @returns {Round | null} */
export function recapIn(view, { kept, openedFinished }) {
  const round = view.you && isByVisits(view) && !openedFinished && friendsLastRound(view);
  if (!round || round.number <= (kept.recapped ?? 0) || (view.ending ?? "played") !== "played") return null;
  const later = view.rounds.slice(pairEnd(round));
  const hasGoneOn = later.some(({ maker, phase, rows }) => (maker === view.you ? phase !== "coding" : rows.length));
  return hasGoneOn ? null : round;
}

/** A round that ends while its maker is looking needs no replay.
 * @param {View} before @param {State} state With the view that has just come. @returns {Partial<Kept>} */
export function seenLive(before, { view, link, outOfSight }) {
  const round = view.you && isByVisits(view) && friendsLastRound(view);
  const isLive = round && round.number !== friendsLastRound(before)?.number && link === "open" && !outOfSight;
  return isLive ? { recapped: round.number } : {};
}

/** The number of the second round of its pair. @param {Round} round */
export function pairEnd({ number }) {
  return number + (number % 2);
}

/** A long round takes no longer than a short one. @param {Round} round */
export function recapRowMs({ rows }) {
  return Math.min(SLOWEST_ROW_MS, ALL_ROWS_MS / rows.length);
}

/** What is stored once the replay is over. The last pair of a match stays for its finale.
 * @param {View} view @param {Round} round @returns {Partial<Kept>} */
export function afterRecap({ rounds }, round) {
  return { recapped: round.number, ...(rounds.length > pairEnd(round) && { "moved-on": pairEnd(round) }) };
}
