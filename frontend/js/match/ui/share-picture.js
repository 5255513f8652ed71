// The picture of a finished match that "Share" gives: the verdict, the track, and each round's code and rows.

import { element } from "../../lib/dom.js";
import { facts } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { colourOf } from "../../rules/text.js";
import { rowsTaken } from "../state/summary.js";

const [WIDTH, MARGIN, PADDING] = [1080, 48, 44];
const [LEFT, INNER] = [MARGIN + PADDING, WIDTH - 2 * (MARGIN + PADDING)];
const [BOARD_TOP, LANE_HEIGHT, ROUND_HEIGHT] = [310, 128, 72];
/** Always the light look, whatever the page's. */
const INKS = { table: "#f4ecdf", ink: "#2b2118", muted: "#675644", wood: "#dbb27b", edge: "#a5733c", hole: "#92693a" };
const SEAT_INKS = { blue: "#2563d9", red: "#d2302c" };

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("../state/summary.js").Summary} Summary */

/** @param {Summary} summary */
export function matchPicture(summary) {
  const { lanes } = summary;
  const roundsTop = BOARD_TOP + PADDING + 2 * LANE_HEIGHT + 30;
  const bottom = roundsTop + ROUND_HEIGHT * Math.max(...lanes.map(({ rounds }) => rounds.length)) + PADDING;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: bottom + 100 });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  box(pen, INKS.table, [0, 0, WIDTH, canvas.height], 0);
  write(pen, summary.game, WIDTH / 2, 68, { size: 34, ink: INKS.muted });
  write(pen, summary.verdict, WIDTH / 2, 162, { size: 96, weight: 800 });
  write(pen, summary.detail, WIDTH / 2, 254, { size: 42, ink: INKS.muted });
  box(pen, INKS.edge, [MARGIN, BOARD_TOP + 12, WIDTH - 2 * MARGIN, bottom - BOARD_TOP], 40);
  box(pen, INKS.wood, [MARGIN, BOARD_TOP, WIDTH - 2 * MARGIN, bottom - BOARD_TOP], 40);
  lanes.forEach((lane, index) => {
    drawLane(pen, summary, lane, BOARD_TOP + PADDING + index * LANE_HEIGHT);
    for (const [place, round] of lane.rounds.entries()) {
      drawRound(pen, round, LEFT + index * (INNER / 2 + 14), roundsTop + (place + 0.5) * ROUND_HEIGHT);
    }
  });
  write(pen, _("Each code, and the rows it took"), WIDTH / 2, roundsTop - 14, { size: 26, ink: "#46290c" });
  write(pen, location.host, WIDTH / 2, bottom + 58, { size: 30, ink: INKS.muted });
  return canvas;
}

/** @param {Pen} pen @param {Summary} summary @param {Summary["lanes"][0]} lane @param {number} top */
function drawLane(pen, { lanes, onTrack }, { seat, name, score }, top) {
  const length = Math.max(...lanes.map((lane) => lane.score), onTrack ? facts.trackLength + 2 : 1);
  const step = INNER / length;
  write(pen, name, LEFT, top + 20, { size: 44, weight: 700, align: "left", room: INNER - 260 });
  const total = onTrack ? String(score) : `${_("Rows")}: ${score}`;
  write(pen, total, LEFT + INNER, top + 20, { size: 44, weight: 800, align: "right" });
  for (let hole = 0; hole < length; hole++) disc(pen, INKS.hole, LEFT + (hole + 0.5) * step, top + 76, 6);
  if (score) box(pen, SEAT_INKS[seat], [LEFT, top + 58, score * step, 36], Math.min(18, (score * step) / 2));
  for (let square = 0; onTrack && square < 10; square++) {
    const [across, down] = [square % 2, Math.floor(square / 2)];
    const left = LEFT + (facts.trackLength - 0.5) * step + 12 * (across - 1);
    box(pen, (across + down) % 2 ? "#fff" : "#18181a", [left, top + 46 + 12 * down, 12, 12], 0);
  }
}

/** @param {Pen} pen @param {Round} round @param {number} left @param {number} middle */
function drawRound(pen, round, left, middle) {
  const width = INNER / 2 - 14;
  box(pen, "#f7ecd4", [left, middle - 30, width, 60], 16);
  box(pen, SEAT_INKS[round.breaker], [left + 14, middle - 18, 18, 36], 7);
  (round.code ?? []).forEach((peg, hole) => {
    const across = left + 66 + 43 * hole;
    if (peg === null) disc(pen, INKS.hole, across, middle, 8);
    else drawPeg(pen, pegInk(peg, round.rules), across, middle);
  });
  write(pen, rowsTaken(round), left + width - 18, middle + 2, { size: 40, weight: 800, align: "right" });
}

/** @param {Pen} pen @param {string} ink @param {number} x @param {number} y */
function drawPeg(pen, ink, x, y) {
  disc(pen, "rgb(0 0 0 / 0.35)", x, y + 0.5, 20.5);
  disc(pen, ink, x, y, 19);
  disc(pen, "rgb(255 255 255 / 0.35)", x - 6, y - 7, 6);
}

/** As the style sheet has it. @param {number} peg @param {Rules} rules */
function pegInk(peg, rules) {
  const sample = document.body.appendChild(element("span"));
  sample.dataset.colour = colourOf(peg, rules);
  const ink = getComputedStyle(sample).getPropertyValue("--colour");
  sample.remove();
  return ink;
}

/** @param {Pen} pen @param {string} text @param {number} x @param {number} y
 * @param {{size: number, weight?: number, ink?: string, align?: CanvasTextAlign, room?: number}} style */
function write(pen, text, x, y, { size, weight = 500, ink = INKS.ink, align = "center", room = INNER }) {
  const font = `${weight} ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle: ink, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y, room);
}

/** @param {Pen} pen @param {string} ink @param {number} x @param {number} y @param {number} radius */
function disc(pen, ink, x, y, radius) {
  box(pen, ink, [x - radius, y - radius, 2 * radius, 2 * radius], radius);
}

/** Safari 15 has no `roundRect`. @param {Pen} pen @param {string} ink @param {number[]} place @param {number} radius */
function box(pen, ink, [left, top, width, height], radius) {
  const [right, bottom] = [left + width, top + height];
  pen.fillStyle = ink;
  pen.beginPath();
  pen.moveTo(left + radius, top);
  pen.arcTo(right, top, right, bottom, radius);
  pen.arcTo(right, bottom, left, bottom, radius);
  pen.arcTo(left, bottom, left, top, radius);
  pen.arcTo(left, top, right, top, radius);
  pen.fill();
}
