// What this player is looking at. A finished round stays in sight until they move on.

import { paced } from "./pacing.js";
import { changed, keep, kept, session } from "./session.js";

/** The round that the player chose to look at, where two are in sight. */
let chosen = 0;
/** Someone who opens a finished match wants its result, unless they were following it here. */
const openedFinished = session.view.phase === "over" && (session.view.rematch !== null || kept("moved-on", null) === null);
if (session.view.you && session.view.phase !== "over") keep("moved-on", kept("moved-on", 0));

/** @returns {Scene} */
export function currentScene() {
  const { view } = session;
  const all = view.rounds.map(withUnconfirmedRow);
  const inSight = (view.you ? playersRounds : spectatorsRounds)(view, all).map((round) => paced(view, round));
  if (!inSight.length) {
    const screen = view.phase === "lobby" ? "lobby" : "result";
    return { view, screen, rounds: all, inSight, round: null, second: null, task: "watch" };
  }
  const round = inSight.find(({ number }) => number === chosen) ?? mostPressing(inSight, view.you);
  // Once shown, a board stays: the other player's move must not pull it from under a finger.
  if (view.you) chosen = round.number;
  return {
    view,
    screen: "play",
    rounds: [...all.slice(0, inSight[0].number - 1), ...inSight],
    inSight,
    round,
    second: inSight.find((other) => other !== round) ?? null,
    task: taskIn(round, view.you),
  };
}

/** @param {number} number 0 goes back to whichever board needs the player most. */
export function lookAt(number) {
  chosen = number;
  changed();
}

/** @param {Scene} scene */
export function moveOn({ rounds }) {
  keep("moved-on", rounds.length);
  lookAt(0);
}

/** @param {Round} round @param {Seat | null} you @returns {Task} */
export function taskIn(round, you) {
  if (round.phase === "over") return "end";
  if (you === round.breaker) return "guess";
  if (you === null || round.phase === "guessing") return "watch";
  return round.phase === "coding" ? "code" : "keys";
}

/** The other board, if it waits for this player's code or keys. @param {Scene} scene */
export function callingBoard({ view, second }) {
  return second && ["code", "keys"].includes(taskIn(second, view.you)) ? second : null;
}

/** @param {Round} round @returns {Seat | null} */
export function toMove(round) {
  if (round.phase === "over") return null;
  return round.phase === "guessing" ? round.breaker : round.maker;
}

/** A sent row is on the board at once. @param {Round} round @returns {Round} */
function withUnconfirmedRow(round) {
  const sent = session.unconfirmed.find(
    (command) => command.type === "guess" && command.round === round.number && command.row === round.rows.length + 1,
  );
  if (!sent || round.phase !== "guessing") return round;
  const row = { pegs: sent.pegs, black: null, white: null, unconfirmed: true };
  return { ...round, phase: "keying", rows: [...round.rows, row] };
}

/** @param {View} view @param {Round[]} rounds */
function playersRounds(view, rounds) {
  if (view.phase === "over" && (openedFinished || view.ending !== "played")) return [];
  const size = view.rules.turns === "together" ? 2 : 1;
  const latest = rounds.slice(-size);
  const previous = rounds.slice(-2 * size, -size);
  const movedOn = kept("moved-on", 0);
  if (movedOn >= rounds.length) return [];
  const lingering = previous.length && movedOn < previous[0].number && !latest.some((round) => hasMoved(round, view.you));
  return lingering ? previous : latest;
}

/** @param {Round} round @param {Seat | null} you */
function hasMoved(round, you) {
  return you === round.maker ? round.code !== null : round.rows.length > 0;
}

/** @param {View} view @param {Round[]} rounds */
function spectatorsRounds(view, rounds) {
  const unshown = !openedFinished && rounds.slice(-2).some((round) => paced(view, round).phase !== "over");
  if (view.phase === "over" && !unshown) return [];
  // A finished pair stays, with its codes, until there is something new to watch.
  const waiting = rounds.length > 2 && rounds.slice(-2).every(({ phase }) => phase === "coding");
  return waiting ? rounds.slice(-4, -2) : rounds.slice(-2);
}

/** @param {Round[]} rounds @param {Seat | null} you */
function mostPressing(rounds, you) {
  const open = rounds.filter(({ phase }) => phase !== "over");
  if (!you) return open.find(({ phase }) => phase !== "coding") ?? rounds[0];
  const owed = open.find((round) => round.maker === you && toMove(round) === you);
  return owed ?? open.find(({ breaker }) => breaker === you) ?? open[0] ?? rounds.find(({ breaker }) => breaker === you) ?? rounds[0];
}
