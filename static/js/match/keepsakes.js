// Keeping a match: a grid to share, and a replay to step through.

import { Board } from "../lib/board.js";
import { openDialog } from "../lib/dialogs.js";
import { $, $$, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { rowText } from "../lib/pegs.js";
import { gameTitle } from "../lib/rules-text.js";
import { copy } from "../lib/sharing.js";
import { rewound } from "./pacing.js";
import { session } from "./session.js";
import { outcome, plainNameOf } from "./wording.js";

const board = new Board();
const slider = /** @type {HTMLInputElement} */ ($("#replay input"));

/** A round's keys alone, so it gives no colour away. @param {View} view @param {Round} round */
function grid({ rules, preset }, { rows, solved }) {
  const lines = rows.map(({ black, white }) => {
    const keys = [...Array(black ?? 0).fill("⚫"), ...Array(white ?? 0).fill("⚪")];
    return keys.join("") + "➖".repeat(rules.pegs - keys.length);
  });
  return [`Mastermind · ${gameTitle(preset)} · ${solved ? rows.length : "X"}/${rules.rows}`, ...lines].join("\n");
}

/** Every round before its first row, and after each. @param {View} view */
function moments({ rounds }) {
  return rounds.filter(({ code }) => code).flatMap((round) => [...round.rows.keys(), round.rows.length].map((rows) => rewound(round, rows)));
}

function drawReplay() {
  const { view } = session;
  const round = moments(view)[slider.valueAsNumber];
  const over = round.phase === "over";
  const last = round.rows.at(-1);
  board.draw({ ...round, code: over ? round.code : null }, view.rules, { live: true });
  const story = last ? rowText(last, round.rows.length, view.rules) : _("%(name)s’s attempt", { name: plainNameOf(view, round.breaker) });
  const [back, forward] = $$("#replay [data-step]");
  back.ariaDisabled = String(slider.value === slider.min);
  forward.ariaDisabled = String(slider.value === slider.max);
  setText($("#replay > p"), over ? outcome(view, round) : story);
}

export function bindKeepsakes() {
  $("#replay > header").after(board.element);
  $("#stage").addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const number = Number(target.closest("[data-round]")?.getAttribute("data-round"));
    if (target.closest(".copy-grid")) copy(grid(session.view, session.view.rounds[number - 1]));
    if (!target.closest(".replay")) return;
    const all = moments(session.view);
    slider.max = String(all.length - 1);
    slider.valueAsNumber = all.findIndex((moment) => moment.number === number);
    openDialog("replay");
    slider.focus();
    drawReplay();
  });
  slider.addEventListener("input", drawReplay);
  for (const button of $$("#replay [data-step]")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.step);
      drawReplay();
    });
  }
}
