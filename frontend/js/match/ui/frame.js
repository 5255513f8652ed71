// What surrounds every screen: the players, the banner under them, and the screen reader's log.

import { meterText } from "../../board/meter.js";
import { announce } from "../../lib/announcer.js";
import { bindButtons } from "../../lib/buttons.js";
import { closeDialogs } from "../../lib/dialogs.js";
import { $, setAttributes, setClasses, setText } from "../../lib/dom.js";
import { isAlone, isComputer, isYou, SEATS } from "../../lib/facts.js";
import { _, ago } from "../../lib/i18n.js";
import { gameTitle, pegNames, rowText } from "../../rules/text.js";
import { codesLeft } from "../state/maker.js";
import { toMove } from "../state/sight.js";
import { stakesText } from "../state/stakes.js";
import { nameOf, scoreOf } from "../state/wording.js";

/** @param {Page} page @returns {Drawing} */
export function bindFrame(page) {
  const drawAnswer = bindButtons($("#notice div"), page, ({ notice }) => (notice?.action ? [notice.action] : []));
  /** The last announced text of each row, code and figure. Null at first, so that loading a page announces nothing.
   * @type {Map<string, string> | null} */
  let said = null;
  /** @type {Element | null} */
  let focused = null;
  let wasCoding = false;
  let named = 0;
  let wasRemoved = false;
  document.addEventListener("focusin", () => {
    focused = document.activeElement;
  });
  page.on("say", ({ text }) => announce(text));
  page.on("drawn", () => {
    const scene = page.scene();
    const { view, rounds, screen, task } = scene;
    // The log has every peg that the maker placed.
    if (view.shared && wasCoding && task !== "code") $("#announcer").replaceChildren();
    wasCoding = task === "code";
    // It also has the name and messages of a player who has just been forgotten.
    const namedNow = SEATS.filter((seat) => view.players[seat]?.name).length;
    if (namedNow < named) $("#announcer").replaceChildren();
    named = namedNow;
    if (scene.state.link === "removed" && !wasRemoved) closeDialogs();
    wasRemoved = scene.state.link === "removed";
    const lines = new Map([...rounds.flatMap((round) => linesOf(view, round)), ...stakesAndMeter(scene)]);
    for (const [place, line] of lines) if (line && said && said.get(place) !== line) announce(line);
    said = lines;
    // Move the focus only if its element was removed or hidden.
    if (!focused || (focused.isConnected && !focused.closest("[hidden]"))) return;
    focused = null;
    $({ lobby: "#lobby-title", play: "#dock", result: "#verdict" }[screen]).focus({ preventScroll: true });
  });
  return (scene) => {
    const { view, screen, notice, state } = scene;
    if (document.body.dataset.screen !== screen) scrollTo(0, 0);
    setAttributes(document.body, { "data-screen": screen, "data-you": view.you ?? "", "data-connection": state.link });
    for (const name of ["lobby", "play", "result"]) $(`#${name}`).hidden = name !== screen;
    for (const seat of SEATS) drawPlayer(scene, seat);
    setClasses($("#notice"), { showing: notice });
    setText($("#notice p"), notice?.text ?? "");
    drawAnswer(scene);
  };
}

/** @param {Scene} scene @param {Seat} seat */
function drawPlayer({ view, inSight, rounds, away, absence, title }, seat) {
  const chip = $(`.player[data-seat=${seat}]`);
  const contest = rounds.length > 0 && !isAlone(view);
  const absent = seat !== view.you && away.includes(seat);
  chip.hidden = !view.players[seat];
  setClasses(chip, {
    absent,
    own: isYou(view, seat),
    computer: isComputer(view, seat),
    "to-move": inSight.some((round) => toMove(round) === seat) || (!inSight.length && view.winner === seat),
  });
  const own = isAlone(view) ? (title ?? gameTitle(view.preset)) : _("You");
  const isNameless = Boolean(view.practice && title) && !view.players[seat]?.name;
  setText($(".name", chip), isYou(view, seat) || isNameless ? own : nameOf(view, seat));
  const presence = absence?.minutes ? ago(absence.minutes, "narrow") : _("away");
  // Under the name of somebody who is being watched, the title says whose code they are breaking.
  const watched = !view.you && !isNameless && title;
  setText($(".presence", chip), watched || (absent ? presence : ""));
  // Where rows are the score, those of an open round count at once.
  const open = view.rules.scoring === "fewest" && inSight.find(({ breaker, ending }) => breaker === seat && !ending);
  setText($(".score b", chip), contest ? scoreOf(view, rounds, seat) + (open ? open.rows.length : 0) : "");
  $(".score small", chip).hidden = !contest || view.rules.scoring === "track";
}

/** @param {View} view @param {Round} round @returns {[string, string][]} */
function linesOf(view, round) {
  const who = isYou(view, round.breaker) ? "" : `${nameOf(view, round.breaker)}. `;
  const confirmed = round.rows.filter((row) => !row.unconfirmed);
  const lines = confirmed.map((row, index) => who + rowText(row, index + 1, round.rules));
  if (round.ending && round.code) lines.push(_("The code: %(pegs)s", { pegs: pegNames(round.code, round.rules) }));
  return lines.map((line, index) => [`${round.number}.${index}`, line]);
}

/** What the large board shows without words. @param {Scene} scene @returns {[string, string][]} */
function stakesAndMeter(scene) {
  const { round } = scene;
  if (!round) return [];
  const codes = codesLeft(scene, round);
  return [
    ["stakes", stakesText(scene, round)],
    ["meter", codes === null ? "" : meterText(codes)],
  ];
}
