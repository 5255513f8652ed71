// The result's card of skill and luck. It has its full size before the figures come, so nothing moves.

import { $, $$, element, setAttributes, setClasses, setText } from "../lib/dom.js";
import { isAlone, isYou, SEATS } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { unmarked } from "../lib/verbatim.js";
import { nameOf } from "../match/state/wording.js";
import { whatDecided } from "./decider.js";
import { fetchReview } from "./fetch-review.js";
import { figuresOf, isUnfinished, scoredRounds } from "./match-figures.js";
import { holding } from "./parts.js";

const FIGURES = /** @type {const} */ (["skill", "luck"]);
/** With more letters it is set smaller, to stay within its two lines on a small phone. */
const LONG_SENTENCE = 52;

export class FiguresCard {
  element = element("div", "card skill-luck");
  /** @type {Record<number, RoundReview>} */
  #reviews = {};
  /** @type {"working" | "delayed" | "ready" | "failed"} */
  #progress = "working";
  /** @type {View | null} */
  #view = null;
  /** @type {Promise<void> | undefined} */
  #fetching;

  constructor() {
    this.element.hidden = true;
  }

  /** Null until no more will come. */
  get reviews() {
    return ["ready", "failed"].includes(this.#progress) ? this.#reviews : null;
  }

  /** @param {View} view */
  draw(view) {
    this.#view = view;
    this.element.hidden = !isWanted(view);
    if (this.element.hidden) return;
    if (!this.element.firstChild) this.#build(isAlone(view) ? [view.rounds[0].breaker] : SEATS);
    const figures = { blue: figuresOf(view, "blue", this.#reviews), red: figuresOf(view, "red", this.#reviews) };
    for (const head of $$("[scope=col]", this.element)) {
      setText($("bdi", head), isYou(view, seatOf(head)) ? _("You") : nameOf(view, seatOf(head)));
    }
    FIGURES.forEach((figure, index) => {
      const row = $$("tbody tr", this.element)[index];
      setText($("th", row), figure === "skill" ? _("Skill") : _("Luck"));
      for (const cell of $$("td", row)) {
        const value = this.#progress === "ready" ? figures[seatOf(cell)][figure] : null;
        setText($("b", cell), value ?? "–");
        cell.style.setProperty("--figure", String(value ?? 0));
      }
    });
    const sentence = this.#sentence(view, figures);
    setText($("p", this.element), sentence);
    setClasses($("p", this.element), { long: unmarked(sentence).length > LONG_SENTENCE });
    setText($(":scope > small", this.element), footnote(view));
  }

  /** Fetches the reviews, one at a time so that one match takes one place in the solver's queue.
   * @param {View} view As the server has confirmed it. */
  fill(view) {
    this.#fetching ??= this.#fetch(view);
    return this.#fetching;
  }

  /** @param {View} view */
  async #fetch(view) {
    for (const { number, rows } of isWanted(view) ? scoredRounds(view) : []) {
      if (!rows.length) continue;
      const review = await fetchReview(view.id, number, (state) => {
        if (state !== "working") this.#report("delayed");
      });
      if (!review.rows) return this.#report("failed");
      this.#reviews[number] = /** @type {RoundReview} */ (review);
    }
    this.#report("ready");
  }

  /** @param {"delayed" | "ready" | "failed"} progress */
  #report(progress) {
    this.#progress = progress;
    this.#redraw();
  }

  #redraw() {
    if (this.#view) this.draw(this.#view);
  }

  /** @param {View} view @param {import("./decider.js").BothFigures} figures */
  #sentence(view, figures) {
    if (this.#progress === "working") return _("Weighing skill and luck…");
    if (this.#progress === "delayed") return _("Skill and luck will follow shortly.");
    if (this.#progress === "failed") return _("Skill and luck couldn’t be worked out.");
    return isAlone(view) ? _("The expert’s skill is 100. Ordinary luck is 50.") : whatDecided(view, figures);
  }

  /** Two players' bars grow apart from the labels between them. @param {Seat[]} seats */
  #build(seats) {
    /** @param {HTMLElement} label @param {() => HTMLElement} make */
    const row = (label, make) => {
      const cells = seats.map(make);
      for (const [index, cell] of cells.entries()) cell.dataset.seat = seats[index];
      cells.splice(-1, 0, label);
      return holding(element("tr"), ...cells);
    };
    const name = () => holding(heading("col"), holding(element("div"), element("i", "runner"), element("bdi")));
    const figure = () => holding(element("td"), holding(element("div"), element("span", "gauge"), element("b")));
    const table = holding(
      element("table"),
      holding(element("tbody"), ...FIGURES.map(() => row(heading("row"), figure))),
    );
    if (seats.length > 1) table.prepend(holding(element("thead"), row(element("td"), name)));
    const sentence = element("p");
    setAttributes(sentence, { role: "status" });
    this.element.append(table, sentence, element("small"));
    setClasses(this.element, { alone: seats.length === 1 });
  }
}

/** @param {View} view */
function isWanted(view) {
  return view.practice !== "lesson" && scoredRounds(view).some(({ rows }) => rows.length);
}

/** Without it, the figure would seem to argue with that round's review. @param {View} view */
function footnote(view) {
  const unfinished = scoredRounds(view).filter(isUnfinished);
  if (unfinished.some(({ ending }) => ending === "out_of_time"))
    return _("A round given up or out of time counts as skill 0.");
  return unfinished.length ? _("A round given up counts as skill 0.") : "";
}

/** @param {HTMLElement} cell */
function seatOf(cell) {
  return /** @type {Seat} */ (cell.dataset.seat);
}

/** @param {"row" | "col"} scope */
function heading(scope) {
  return Object.assign(element("th"), { scope });
}
