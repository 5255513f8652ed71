// The players, whether they are there, and their pegs on the track.

import { $, prefersStillness, setText } from "../lib/dom.js";
import { facts, isComputer, SEATS } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { toMove } from "./scene.js";
import { isOnline } from "./session.js";
import { plainNameOf, standings } from "./wording.js";

const HOLE_WIDTH = 10; // in the track's own units
const HOP_MS = 130;

/** As far as the player has been shown. @param {Round[]} rounds @param {Seat} seat */
export function scoreOf(rounds, seat) {
  return rounds.reduce((sum, round) => sum + (round.breaker === seat ? (round.score ?? 0) : 0), 0);
}

/** @param {Scene} scene */
export function drawScores(scene) {
  const { view, rounds } = scene;
  const scores = SEATS.map((seat) => scoreOf(rounds, seat));
  const contest = rounds.length > 0 && rounds[0].maker !== null;
  const track = $("#track");
  track.hidden = !contest || view.rules.scoring !== "track";
  track.ariaLabel = standings(view, scores);
  SEATS.forEach((seat, index) => {
    drawPlayer(scene, seat, contest ? String(scores[index]) : "");
    hop($(`.runner[data-seat=${seat}]`, track), Math.min(scores[index], facts.trackLength));
  });
}

/** @param {Scene} scene @param {Seat} seat @param {string} score */
function drawPlayer({ view, inSight }, seat, score) {
  const chip = $(`.player[data-seat=${seat}]`);
  chip.hidden = !view.players[seat];
  const online = seat === view.you ? null : isOnline(seat);
  chip.classList.toggle("computer", isComputer(view, seat));
  chip.dataset.online = String(online);
  chip.classList.toggle("to-move", inSight.some((round) => toMove(round) === seat));
  const solo = view.opponent === "solo" && !view.players[seat]?.name;
  setText($(".name", chip), solo ? _("Solo") : plainNameOf(view, seat));
  setText($(".presence", chip), seat === view.you ? _("you") : online === null ? "…" : online ? _("online") : _("away"));
  setText($(".score b", chip), score);
  $(".score small", chip).hidden = !score || view.rules.scoring === "track";
}

/** @param {HTMLElement} runner @param {number} to */
function hop(runner, to) {
  const from = Number(runner.dataset.hole ?? to);
  runner.dataset.hole = String(to);
  runner.setAttribute("transform", `translate(${to * HOLE_WIDTH})`);
  if (to <= from || prefersStillness()) return;
  const frames = Array.from({ length: 2 * (to - from) + 1 }, (_frame, half) => ({
    transform: `translate(${(from + half / 2) * HOLE_WIDTH}px, ${half % 2 ? -5 : 0}px)`,
  }));
  runner.animate(frames, { duration: (to - from) * HOP_MS, delay: 400, fill: "backwards" });
}
