// The screen of a round in play: status line, boards, coin toss and what surrounds the editor.

import { Board } from "../lib/board.js";
import { toast } from "../lib/dialogs.js";
import { $, $$, setText } from "../lib/dom.js";
import { facts, SEATS } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { COVERED, drawPegs, pegNames } from "../lib/pegs.js";
import { preferences } from "../lib/preferences.js";
import { gameTitle } from "../lib/rules-text.js";
import { drawEditor } from "./editor.js";
import { meterOf } from "./meter.js";
import { heldBack, show } from "./pacing.js";
import { callingBoard, currentScene, lookAt, moveOn, toMove } from "./scene.js";
import { scoreOf } from "./scores.js";
import { changed, connection, isOnline, send, session } from "./session.js";
import { friendsDraft } from "./thinking-aloud.js";
import { callFor, nameOf, outcome, roundStatus } from "./wording.js";

const LONGEST_NAME_IN_TAB = 12;

const boards = { main: new Board(), second: new Board() };
let patienceTimer = 0;
let openBeside = 0;

export function bindPlay() {
  $("#main-board").prepend(boards.main.element);
  $("#second-board").append(boards.second.element);
  for (const tab of $$("#tabs button")) tab.addEventListener("click", () => lookAt(Number(tab.dataset.round)));
  $("#auto-keys").addEventListener("click", () => {
    send({ type: "auto_keys", round: currentScene().round?.number }, () => lookAt(0));
  });
  $("#skip").addEventListener("click", () => {
    const round = heldBack(currentScene());
    if (round) show(round, session.view.rules.rows);
  });
  $("#own-record").addEventListener("click", () => moveOn(currentScene()));
  addEventListener("resize", changed);
}

/** @param {Scene} scene */
export function drawPlay(scene) {
  const { view, round, second, task } = scene;
  $("#second-board").hidden = !second;
  if (!round) return;
  drawStatus(scene, round);
  setText($("#show-rules"), _("Rules: %(game)s", { game: gameTitle(view.preset) }));
  $("#dock").dataset.task = task;
  drawBoard(boards.main, view, round, task === "guess");
  if (second) drawBoard(boards.second, view, second, false);
  drawTabs(scene);
  reportOtherBoard(scene);
  drawToss(scene);
  drawComparison(scene, round);
  drawEditor(scene);
  drawRoundEnd(scene);
  drawAutoKeys(view, round);
  $("#spectating").hidden = view.you !== null;
  $("#skip").hidden = task !== "watch" || !heldBack(scene);
}

/** @param {Scene} scene @param {Round} round */
function drawStatus(scene, round) {
  const { view, rounds } = scene;
  const [mover, calling] = [toMove(round), callingBoard(scene)];
  const owed = mover !== view.you && calling?.phase === "keying";
  const away = !owed && mover !== null && mover !== view.you && isOnline(mover) === false;
  $("#nudge").hidden = !away || view.you === null;
  let status = owed ? callFor(view, calling) : roundStatus(view, round);
  if (round.rows.at(-1)?.unconfirmed && connection.state !== "open") {
    status = _("Your row will be sent when the connection is back.");
  } else if (away) {
    status = _("Waiting for %(name)s, who is away. The match will keep.", { name: nameOf(view, mover) });
  }
  const finishing = view.rules.scoring === "track" && SEATS.some((seat) => scoreOf(rounds, seat) >= facts.trackLength);
  setText($("#status"), finishing && mover ? `${_("Last round!")} ${status}` : status);
  const triumph = round.solved && round.breaker === view.you;
  $("#status").classList.toggle("calling", view.you !== null && (mover === view.you || owed || triumph));
}

/** @param {Board} board @param {View} view @param {Round} round @param {boolean} copyable */
function drawBoard(board, view, round, copyable) {
  const secret = view.you !== null && round.maker === view.you && round.phase !== "over";
  const covered = secret ? preferences().covered : null;
  const whose = round.maker === view.you ? _("Your code") : _("%(name)s’s code", { name: nameOf(view, round.maker) });
  const caption = round.maker && (view.rules.turns === "together" || !view.you) ? whose : undefined;
  board.draw(round, view.rules, { live: true, copyable, covered, caption, meter: meterOf(round), pondered: friendsDraft(round), label: boardName(view, round) });
}

/** @param {View} view @param {Round} round */
function boardName(view, round) {
  return round.breaker === view.you ? _("Your attempt") : _("%(name)s’s attempt", { name: nameOf(view, round.breaker) });
}

/** @param {Scene} scene */
function drawTabs(scene) {
  const { view, inSight, round, second } = scene;
  $("#tabs").hidden = !second;
  if (!second) return;
  const ordered = inSight[1].breaker === view.you ? [inSight[1], inSight[0]] : inSight;
  $$("#tabs button").forEach((tab, index) => {
    const shown = ordered[index];
    const calling = shown === callingBoard(scene);
    const ended = shown.solved ? `${shown.rows.length} ✓` : "✕";
    const progress = shown.ending ? ended : `${shown.rows.length}/${view.rules.rows}`;
    tab.dataset.round = String(shown.number);
    tab.ariaPressed = String(shown === round);
    tab.classList.toggle("calling", calling);
    const who = shown.breaker === view.you ? _("Your attempt") : nameOf(view, shown.breaker);
    setText(tab, calling ? callFor(view, shown, LONGEST_NAME_IN_TAB) : `${who} · ${progress}`);
  });
}

/** On a phone it is out of sight when its round ends. @param {Scene} scene */
function reportOtherBoard({ view, second }) {
  if (second?.ending && second.number === openBeside && !$("#second-board").offsetParent) toast(outcome(view, second));
  openBeside = second && !second.ending ? second.number : 0;
}

/** @param {Scene} scene */
function drawToss({ view, round, task }) {
  const fresh = round?.number === 1 && !round.rows.length && round.phase !== "over" && task !== "watch";
  const maker = fresh ? round.maker : null;
  const toss = $("#toss");
  toss.hidden = !maker || view.rules.turns === "together" || !view.tossed;
  if (!maker) return;
  toss.dataset.seat = maker;
  const story = maker === view.you ? _("Coin toss: you hide the first code.") : _("Coin toss: %(name)s hides the first code.", { name: nameOf(view, maker) });
  setText($("p", toss), story);
}

/** The code right above the guess, for counting keys. @param {Scene} scene @param {Round} round */
function drawComparison({ view, task }, { code, rows }) {
  $("#compare").hidden = task !== "keys";
  if (task !== "keys" || !code) return;
  const [hidden, guessed] = $$("#compare .pegs");
  const shown = preferences().covered ? code.map(() => COVERED) : code;
  const guess = rows[rows.length - 1].pegs;
  drawPegs(hidden, shown, view.rules).ariaLabel = _("The code: %(pegs)s", { pegs: pegNames(shown, view.rules) });
  drawPegs(guessed, guess, view.rules).ariaLabel = _("The guess: %(pegs)s", { pegs: pegNames(guess, view.rules) });
}

/** @param {Scene} scene */
function drawRoundEnd({ view, task, round, second, rounds }) {
  $("#round-end").hidden = task !== "end" || view.you === null;
  let label = view.phase === "over" && rounds.length === view.rounds.length ? _("See the result") : _("Next round");
  if (view.rounds.slice(rounds.length).some((round) => toMove(round) === view.you)) label = _("Next round: your move");
  if (second && second.phase !== "over") label = _("Go to the other board");
  setText($("#move-on"), view.opponent === "solo" ? _("Play again") : label);
  $("#own-record").hidden = view.opponent !== "solo";
  $("#round-end").dataset.round = String(round?.number);
  $("#review").hidden = $("#round-end .copy-grid").hidden = !round?.rows.length;
  $("#review").setAttribute("href", `rounds/${round?.number}/review/`);
}

/** @param {View} view @param {Round} round */
function drawAutoKeys(view, round) {
  const making = view.you === round.maker;
  const waited = round.waited === null ? null : round.waited + (performance.now() - session.viewAt) / 1000;
  const impatient = view.you === round.breaker && waited !== null && waited >= facts.patience;
  const open = !round.auto_keys && ["guessing", "keying"].includes(round.phase);
  $("#auto-keys").hidden = !(open && (making || impatient));
  setText($("#auto-keys"), making ? _("Count the keys for me this round") : _("Stop waiting: get the keys automatically"));
  clearTimeout(patienceTimer);
  if (waited !== null && waited < facts.patience) patienceTimer = setTimeout(changed, (facts.patience - waited) * 1000 + 50);
}
