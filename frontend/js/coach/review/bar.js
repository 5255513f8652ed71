// The review's top bar: the way back, which carries the match's news, and the choice of round.

import { closeDialogs } from "../../lib/dialogs.js";
import { $, button, element, resize, setAttributes, setText } from "../../lib/dom.js";
import { isComputer, isYou } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { facesOf, nextChange } from "../../match/state/clocks.js";
import { nameOf } from "../../match/state/wording.js";
import { holding, spoken } from "../parts.js";
import { matchNews, reviewable } from "./match-news.js";

export class Bar {
  title = Object.assign(element("h1"), { id: "review-title", tabIndex: -1 });
  #back = holding(button("back"), element("span", "text"), element("span", "time"), spoken());
  #announcer = spoken();
  #rounds = document.createElement("select");
  #mark = /** @type {HTMLElement} */ ($("#replay .by-computer").cloneNode(true));
  element = holding(
    element("div", "review-bar keep-clear"),
    this.#back,
    this.title,
    this.#mark,
    this.#rounds,
    this.#announcer,
  );
  #page;
  #round = 0;
  #wasPlaying = false;
  #timer = 0;

  /** @param {Page} page @param {{open: (round: number) => void, close: () => void}} ways */
  constructor(page, { open, close }) {
    this.#page = page;
    setAttributes(this.#announcer, { role: "status" });
    setAttributes(this.#rounds, { "aria-label": _("Round to review") });
    // A call leads all the way to the board, past the dialog that the review was opened from.
    this.#back.addEventListener("click", () => (this.element.dataset.tone ? closeDialogs() : close()));
    this.#rounds.addEventListener("change", () => open(Number(this.#rounds.value)));
    page.on("drawn", () => this.#draw());
  }

  /** @param {number} round 0 once the review is closed. */
  show(round) {
    if (!this.#round) this.#wasPlaying = this.#page.scene().view.phase === "playing";
    this.#round = round;
    this.#draw();
  }

  #draw() {
    clearTimeout(this.#timer);
    if (!this.#page.scene().view.rounds[this.#round - 1]) return; // it is closed, or the match is removed
    const [scene, now] = [this.#page.scene(), performance.now()];
    const news = matchNews(scene, now, this.#wasPlaying);
    setAttributes(this.element, { "data-tone": news?.tone });
    setText($(".text", this.#back), news?.text ?? _("Back to the game"));
    setText($(".time", this.#back), news?.time ?? "");
    setText($(".spoken", this.#back), news ? _("Back to the game") : "");
    setText(this.#announcer, news?.tone === "urgent" ? news.text : ""); // a toast tells of a move
    this.#drawRounds(scene);
    const wait = nextChange(facesOf(scene, now));
    if (wait < Infinity) this.#timer = setTimeout(() => this.#draw(), Math.ceil(wait));
  }

  /** @param {Scene} scene */
  #drawRounds(scene) {
    const { view } = scene;
    const rounds = reviewable(scene, this.#round);
    const alone = view.rounds[this.#round - 1].maker === null;
    const whose = view.you ? "" : view.players[view.host]?.name;
    const title = whose ? `${_("Review")}: ${nameOf(view, view.host, 12)}` : _("Review");
    setText(this.title, alone ? title : _("Review of round %(round)s", { round: this.#round }));
    this.title.className = alone ? "" : "spoken";
    this.#mark.hidden = !isComputer(view, view.rounds[this.#round - 1].breaker);
    this.#rounds.hidden = alone;
    this.#rounds.disabled = rounds.length < 2;
    resize(this.#rounds, rounds.length, () => element("option")).forEach((option, index) => {
      const { number, breaker } = rounds[index];
      const name = isYou(view, breaker) ? _("You") : nameOf(view, breaker, 16);
      setAttributes(option, { value: number });
      setText(option, `${_("Round %(round)s", { round: number })} · ${name}`);
    });
    if (this.#rounds.value !== String(this.#round)) this.#rounds.value = String(this.#round);
  }
}
