// A line for each finished round, which opens its board with a replay, the review and a grid to share.

import { Board } from "../../board/board.js";
import { drawPegs } from "../../board/pieces.js";
import { grid } from "../../coach/grid.js";
import { markHelped, withHints, withRowsHint } from "../../coach/hint-marks.js";
import { openDialog } from "../../lib/dialogs.js";
import { $, $$, clone, closest, resize, setAttributes, setClasses, setText } from "../../lib/dom.js";
import { isComputer } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { copy } from "../../lib/sharing.js";
import { rowText } from "../../rules/text.js";
import { escapeText, hasJustEscaped } from "../state/maker.js";
import { boardName, leftBehind } from "../state/picture.js";
import { rewound } from "../state/sight.js";
import { outcome } from "../state/wording.js";
import { takeHash } from "./seat.js";

const REPLAY_ROW_MS = 900;

/** The rounds whose end the server has confirmed and the player has been shown. @param {Scene} scene */
function finished({ rounds, state }) {
  return rounds.filter(({ number, ending, code }) => ending && code && state.view.rounds[number - 1].ending);
}

/** @param {Page} page @returns {Drawing} */
export function bindRounds(page) {
  const open = bindReplay(page);
  const lists = $$(".round-lines");
  for (const list of lists) {
    list.addEventListener("click", (event) => {
      const number = closest(event, "[data-round]")?.dataset.round;
      if (number) open(Number(number));
    });
  }
  page.handle("replay", ({ round }) => open(round, () => {}));
  // From a friend's page: the whole match, round after round.
  if (takeHash("replay") !== null) {
    const playFrom = (/** @type {Round[]} */ [round, ...rest]) => round && open(round.number, () => playFrom(rest));
    playFrom(page.scene().view.rounds.filter(({ ending, rows }) => ending && rows.length));
  }
  page.handle("copy-grid", ({ round }) => {
    const { view, source } = page.scene();
    copy(grid(view, view.rounds[round - 1], source));
  });
  return (scene) => {
    const rounds = finished(scene);
    for (const list of lists) {
      resize(list, rounds.length, () => clone("round-line")).forEach((item, index) => {
        drawLine($("button", item), scene.view, rounds[index]);
      });
    }
  };
}

/** @param {View} view @param {Round} round */
function storyOf(view, round) {
  const slip = round.escaped ? ` ${_("The code slipped away in row %(row)s.", { row: round.escaped })}` : "";
  return withHints(outcome(view, round) + slip, round.hints);
}

/** @param {HTMLElement} line @param {View} view @param {Round} round */
function drawLine(line, view, round) {
  const { number, rules, score, solved, rows, hints } = round;
  setAttributes(line, { "data-round": number });
  setAttributes($(".runner", line), { "data-seat": round.breaker });
  setText($(".spoken", line), `${_("Round %(round)s", { round: number })}: ${storyOf(view, round)}`);
  drawPegs($(".pegs", line), round.code ?? [], rules);
  setText($(".took", line), solved ? _("row %(row)s", { row: rows.length }) : score === null ? "–" : "✕");
  markHelped($(".took", line), hints > 0);
  setClasses(line, { escaped: round.escaped });
  line.style.setProperty("--order", String(number));
  const onTrack = rules.scoring === "track";
  setText($("b", line), score === null || !round.maker || (solved && !onTrack) ? "" : `${onTrack ? "+" : ""}${score}`);
}

/** Gives the function that opens a round. @param {Page} page */
function bindReplay(page) {
  const board = new Board({ fills: true });
  const slider = /** @type {HTMLInputElement} */ ($("#replay input"));
  let number = 0;
  let playing = 0;
  /** @param {() => void} [onEnd] */
  const play = (onEnd) => {
    stopAt(0);
    playing = setInterval(() => {
      if (slider.value !== slider.max) return show(slider.valueAsNumber + 1);
      clearInterval(playing);
      playing = setTimeout(() => onEnd?.(), REPLAY_ROW_MS);
    }, REPLAY_ROW_MS);
  };
  /** @param {number} rows */
  const show = (rows) => {
    const { view } = page.scene();
    const whole = view.rounds[number - 1];
    slider.max = String(whole.rows.length);
    slider.valueAsNumber = rows;
    const round = rewound(whole, slider.valueAsNumber);
    const { rules } = round;
    const last = round.rows.at(-1);
    const [back, forward] = $$("#replay [data-step]");
    setAttributes(back, { "aria-disabled": !last });
    setAttributes(forward, { "aria-disabled": round === whole });
    setText($("#replay-title"), boardName(view, round));
    $("#replay .by-computer").hidden = !isComputer(view, round.breaker);
    let story = last ? rowText(last, round.rows.length, rules) : _("The code is hidden");
    if (hasJustEscaped(round)) story = escapeText(view, round);
    setText($("#replay-story"), round === whole ? storyOf(view, round) : withRowsHint(story, round, round.rows.length));
    setAttributes($("#replay-review"), { href: `/m/${view.id}/rounds/${number}/review/` });
    for (const part of $$("#replay :is(.steps, .buttons)")) part.hidden = !whole.rows.length;
    board.draw({
      rules,
      rows: round.rows,
      length: rules.rows,
      hinted: round === whole ? round.hinted : round.hinted.filter((row) => row <= round.rows.length),
      code: round.ending && round.code,
      spare: leftBehind(round),
      escaped: round.escaped,
      label: boardName(view, round),
    });
  };
  /** @param {number} rows */
  const stopAt = (rows) => {
    clearInterval(playing);
    show(rows);
  };
  $("#replay > header").after(board.element);
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  for (const step of $$("#replay [data-step]")) {
    step.addEventListener("click", () => stopAt(slider.valueAsNumber + Number(step.dataset.step)));
  }
  $("#replay-play").addEventListener("click", () => play());
  $("#replay-grid").addEventListener("click", () => page.act({ do: "copy-grid", round: number }));
  $("#replay").addEventListener("close", () => clearInterval(playing));
  /** @param {number} round @param {() => void} [onEnd] With it, the round plays by itself. */
  return (round, onEnd) => {
    number = round;
    if (!$("#replay").matches("[open]")) openDialog("replay");
    if (onEnd) play(onEnd);
    else stopAt(page.scene().view.rounds[round - 1].rows.length);
    slider.focus();
  };
}
