// The screen of a round in play: the status line, the boards and the dock.

import { drawAllows } from "../../board/allows.js";
import { Board } from "../../board/board.js";
import { bindButtons, bindMainButton } from "../../lib/buttons.js";
import { $, animate, element, openModal, resize, setAttributes, setClasses, setText } from "../../lib/dom.js";
import { hasCoach, SEATS } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { prefer } from "../../lib/preferences.js";
import { toast } from "../../lib/toast.js";
import { unmarked } from "../../lib/verbatim.js";
import { bindTaps } from "../input/taps.js";
import { boardName, pictureInPlay, plainPicture } from "../state/picture.js";
import { toMove } from "../state/sight.js";
import { nameOf } from "../state/wording.js";
import { drawPalette } from "./palette.js";

const LONG_STATUS = 36;
const SHAKE = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));

/** @param {Page} page @returns {Drawing} */
export function bindPlay(page) {
  const main = new Board({ fills: true, inPlay: true, onTap: bindTaps(page) });
  const beside = new Board({ fills: true });
  $("#main-board").prepend(main.element);
  $("#second-board").append(beside.element);
  main.lair.corner.append($("#eye"));
  main.lair.element.append($("#allows"));
  const dock = [
    bindMainButton($("#main-button"), page),
    bindButtons($("#tools"), page, ({ tools }) => tools),
    bindButtons($("#extras"), page, ({ extras }) => extras),
  ];
  for (const way of [$("#switch"), $("#second-board")]) {
    way.addEventListener("click", () => page.act({ do: "look", round: page.scene().second?.number }));
  }
  $("#eye").addEventListener("click", () => prefer({ covered: !page.scene().state.preferences.covered }));
  page.on("complaint", () => animate($("#status"), SHAKE, { id: "shake", duration: 260 }));
  page.on("called", () => openModal() && toast(_("Your move"))); // a dialog hides the status line
  page.on("other-board", ({ text, ended }) => (ended && $("#second-board").offsetParent) || toast(text));
  return (scene) => {
    const { view, round, second, status, tone } = scene;
    $("#second-board").hidden = !second;
    setClasses(document.body, { paired: second });
    if (!round) return;
    setText($("#status"), status);
    setClasses($("#status"), {
      calling: tone === "calling",
      urgent: tone === "urgent",
      long: unmarked(status).length > LONG_STATUS - (second ? 12 : 0),
    });
    drawCurtain(scene);
    drawSwitch(scene);
    drawEye(scene, round);
    drawAllows($("#allows"), round.rules, round.rules.escape && !round.escaped && round.maker !== view.you);
    drawStrip(scene, round);
    for (const draw of dock) draw(scene);
    main.draw({ ...pictureInPlay(scene, round), lent: bannerHeight() });
    if (!second) return;
    setText($("#second-board h2"), boardName(view, second));
    beside.draw(plainPicture(scene, second));
  };
}

/** @param {Scene} scene */
function drawCurtain({ view, curtain, status }) {
  $("#curtain").hidden = !curtain;
  setAttributes($("#curtain"), { "data-seat": view.you });
  setText($("#curtain strong"), curtain ? status : "");
}

/** The switch between the two boards, with a tab for each. @param {Scene} scene */
function drawSwitch({ view, second, inSight }) {
  const target = $("#switch");
  target.hidden = !second;
  if (!second) return;
  const calling = view.you !== null && toMove(second) === view.you;
  setAttributes(target, { "aria-label": boardName(view, second) + (calling ? `: ${_("Your move")}` : "") });
  resize(target, SEATS.length, () => element("span")).forEach((tab, index) => {
    const round = inSight.find(({ breaker }) => breaker === SEATS[index]);
    setText(tab, SEATS[index] === view.you ? _("You") : nameOf(view, SEATS[index]));
    setClasses(tab, { shown: round !== second, calling: calling && round === second });
  });
}

/** Sideways, the banner stands beside the board and takes nothing from it. */
function bannerHeight() {
  if (!$("#notice").matches(".showing")) return 0;
  const banner = $("#notice").getBoundingClientRect();
  return banner.bottom <= $("#main-board").getBoundingClientRect().top ? banner.height : 0;
}

/** The maker's button that covers the code. @param {Scene} scene @param {Round} round */
function drawEye({ view, state }, round) {
  const making = view.you && round.maker === view.you && !round.ending && (round.phase === "coding" || round.code);
  const [eye, word] = [$("#eye"), state.preferences.covered ? _("Show") : _("Cover")];
  eye.hidden = !making;
  setClasses($("#main-board"), { making });
  setText($("span", eye), word);
  setAttributes(eye, { "aria-label": `${word}: ${_("Your code")}` });
  setAttributes($("use", eye), { href: state.preferences.covered ? "#i-watched" : "#i-eye" });
}

/** The dock's upper line: the palette, the key buttons, the reactions or a note for spectators.
 * @param {Scene} scene @param {Round} round */
function drawStrip(scene, { rules }) {
  const { view, draft } = scene;
  const choices = rules.colours + Number(rules.blanks);
  // The height is the same for every task of a round. A board that scrolls anyway can spare a second line of colours.
  setClasses($("#dock"), { tall: Math.max(choices, view.rules.colours) > 9 && rules.rows > 12 });
  const hasSpareTool = view.rules.escape && view.rules.turns === "together";
  setClasses($("#dock"), { "three-tools": hasCoach(view) || hasSpareTool });
  $("#dock-reactions").hidden = Boolean(draft) || !view.you || !view.kind.apart;
  $("#spectating").hidden = view.you !== null;
  drawPalette(scene, rules);
}
