// A board: the cover at the far end, row 1 nearest, keys on the left and the track on the right.
// It draws the `Picture` that it is given, and knows no rules.

import { $, button, closest, element, group, indexOf, resize, setAttributes, setClasses, setText } from "../lib/dom.js";
import { BLACK, facts, OPEN, WHITE } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { rowText } from "../rules/text.js";
import { FinishLine, LINE_HEIGHT } from "./finish-line.js";
import { Lair } from "./lair.js";
import { drawHoles, drawKeys, drawPeg } from "./pieces.js";
import { Possible } from "./possible.js";
import { Rival } from "./rival.js";
import { HEADROOM, sizes } from "./sizes.js";
import { Track } from "./track.js";

const MEANING_HEIGHT = 36;
const CARD_HEIGHTS = { full: 124, line: 40 };

/** @typedef {{part: "hole" | "keys" | "tray" | "peg" | "row", row: number, hole: number, at: number}} BoardTap */

export class Board {
  /** @type {Picture | null} */
  #picture = null;
  /** The row whose keys were tapped, to explain them; -1 once the explanation is dismissed. */
  #asked = 0;
  #inSight = "";
  #pegs = "";

  /** @param {{fills?: boolean, inPlay?: boolean, onTap?: (tap: BoardTap) => void, sizer?: typeof sizes}} [config]
   * A board that `fills` takes the height that CSS gives it; any other is as high as its rows. */
  constructor({ fills = false, inPlay = false, onTap, sizer = sizes } = {}) {
    this.sizer = sizer;
    this.fills = fills;
    this.inPlay = inPlay;
    this.lair = new Lair();
    this.possible = new Possible();
    this.line = new FinishLine();
    this.rival = new Rival();
    this.editor = element("div", "holes editor");
    this.list = element("ol", "rows");
    this.scroller = group("div", "scroller", this.list);
    this.field = group("div", "playfield", this.lair.element, this.rival.element, this.line.spoken, this.scroller);
    this.field.prepend(this.possible.element);
    this.card = group("div", "moment", element("b"), element("strong"), element("span"));
    this.meaning = group("p", "meaning", ...["black", "white"].map(blankMeaning));
    this.track = new Track();
    this.ruler = element("div", "ruler");
    this.element = group("div", fills ? "board fills" : "board", this.field, this.track.element, this.ruler);
    setAttributes(this.editor, { role: "group", "data-repeats": "" });
    for (const part of [this.card, this.meaning]) setAttributes(part, { "aria-hidden": true });
    this.element.addEventListener("click", (event) => this.#tapped(event, onTap));
    this.scroller.addEventListener("scroll", () => this.#showMore());
    new ResizeObserver(() => {
      if (this.#picture && this.#size(this.#picture)) this.#scroll(this.#picture, true);
    }).observe(this.ruler);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const before = this.#picture;
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    // Animate only within a round. A new label means that another round is shown.
    const moving = before !== null && before.label === picture.label;
    if (!moving || before.rows.length !== picture.rows.length) this.#asked = 0;
    this.#picture = picture;
    // Before the rows change, or the browser would lay them out twice.
    const inSight = this.#size(picture);
    setClasses(this.element, { copyable: picture.copyable, editable: picture.editable, raced: picture.rival, moving });
    setAttributes(this.scroller, { role: "group", "aria-label": picture.label ?? _("Board") });
    const rows = resize(this.list, picture.length ?? picture.rows.length, blankRow);
    rows.forEach((item, index) => {
      this.#drawRow(item, index + 1, picture, moving);
    });
    const answered = picture.editor?.task === "keys" && rows[(picture.current ?? 0) - 1];
    this.lair.draw(picture, answered || this.field, moving);
    this.possible.draw(picture);
    this.line.draw(picture, rows);
    this.rival.draw(picture, rows, moving);
    this.#drawEditor(picture, rows, moving);
    this.#drawMeaning(picture, rows);
    this.#drawCard(picture, rows);
    this.track.draw(picture);
    if (inSight) this.#scroll(picture, false);
    // The editor and the corner move from row to row, which drops the focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event @param {((tap: BoardTap) => void) | undefined} onTap */
  #tapped(event, onTap) {
    const [item, cell] = [closest(event, ".row"), closest(event, ".hole")];
    const row = item ? indexOf(item) + 1 : 0;
    const where = { row, hole: cell ? indexOf(cell) : -1, at: event.timeStamp };
    if (closest(event, ".editor .hole")) onTap?.({ part: "hole", ...where });
    else if (closest(event, ".answering .answer .keys")) onTap?.({ part: "tray", ...where });
    else if (closest(event, ".copyable .played .hole")) onTap?.({ part: "peg", ...where });
    else if (closest(event, "button.number")) onTap?.({ part: "row", ...where });
    else if (closest(event, ".editable .keyed .answer")) onTap?.({ part: "keys", ...where });
    else if (closest(event, ".keyed .answer .keys, .meaning") && this.#picture) {
      this.#asked = item?.contains(this.meaning) ? -1 : row;
      this.draw(this.#picture);
    }
  }

  /** @param {HTMLElement} item @param {number} number @param {Picture} picture @param {boolean} moving */
  #drawRow(item, number, picture, moving) {
    const { rules, editor, notes } = picture;
    const row = picture.rows[number - 1];
    const current = number === picture.current;
    const answering = current && editor?.task === "keys";
    const pondered = current && !row ? picture.pondered : null;
    const worth = rules.scoring === "track" && picture.runners ? facts.holesByRow[number - 1] : 0;
    const bandEnds = worth && worth !== facts.holesByRow[number];
    setClasses(item, {
      played: row,
      keyed: row && row.black !== null,
      solving: row?.black === rules.pegs,
      unconfirmed: row?.unconfirmed,
      current,
      filling: current && editor?.task === "guess",
      answering,
      pondered,
      threat: pondered && picture.threat,
      clash: picture.clashes?.includes(number),
      escaped: number === picture.escaped,
      lit: picture.lit?.includes(number),
      hinted: picture.hinted?.includes(number),
      "band-end": bandEnds,
    });
    setAttributes(item, {
      "data-row": this.inPlay ? number : null,
      "aria-current": current && this.inPlay ? "true" : null,
      "aria-hidden": row || (current && editor?.task === "guess") ? null : true,
    });
    setText($(".spoken", item), row ? spokenRow(row, number, picture) : "");
    setText($(".worth", item), !row && worth && (current || bandEnds) ? `+${worth}` : "");
    const tray = $(".keys", item);
    tray.hidden = !row;
    setAttributes(tray, { "data-taps": answering ? null : "" });
    if (row) drawKeys(tray, answering ? keysIn(editor.pegs) : row, rules.pegs, moving);
    const pegs = row?.pegs ?? pondered ?? Array(rules.pegs).fill(OPEN);
    drawHoles($(".guess", item), pegs, rules, moving && !picture.copyable).forEach((hole, index) => {
      const peg = pegs[index];
      const dimmed = row && notes && (notes.marks[String(peg)] === "out" || notes.holes[index].includes(peg));
      setClasses(hole, { dimmed });
      setAttributes(hole, { "data-match": (answering && picture.matches?.guess[index]) || null });
    });
    const copies = picture.copyable ? _("Copy row %(row)s", { row: number }) : "";
    const does = picture.editable ? _("Change row %(row)s", { row: number }) : copies;
    drawNumber(item, number, row ? does : "");
  }

  /** @param {Picture} picture @param {HTMLElement[]} rows @param {boolean} moving */
  #drawEditor({ editor, rules, current, notes }, rows, moving) {
    if (!editor || editor.task === "keys") return this.editor.remove();
    const beside = editor.task === "guess" ? $(".guess", rows[(current ?? 1) - 1]) : this.lair[editor.task];
    const stays = this.editor.previousSibling === beside;
    if (!stays) beside.after(this.editor);
    setAttributes(this.editor, { "aria-label": editor.name });
    const make = () => group(button(), "hole", element("span", "peg"), element("span", "ruled-out"));
    resize(this.editor, rules.pegs, make).forEach((hole, index) => {
      const peg = editor.pegs[index];
      drawPeg($(".peg", hole), peg, rules, moving && stays);
      setClasses(hole, { pinned: peg !== OPEN && notes?.pins[index] === peg });
      setAttributes(hole, {
        "aria-label": editor.labels[index],
        "aria-pressed": index === editor.cursor,
        tabindex: index === Math.min(editor.cursor, rules.pegs - 1) ? 0 : -1,
      });
      const ruledOut = notes?.holes[index] ?? [];
      resize($(".ruled-out", hole), ruledOut.length, () => element("i", "peg")).forEach((dot, at) => {
        drawPeg(dot, ruledOut[at], rules);
      });
    });
  }

  /** @param {Picture} picture */
  #explained({ explained = 0 }) {
    return this.#asked || explained;
  }

  /** @param {Picture} picture @param {HTMLElement[]} rows */
  #drawMeaning(picture, rows) {
    const number = this.#explained(picture);
    const row = picture.rows[number - 1];
    if (!row) return this.meaning.remove();
    if (this.meaning.parentNode !== rows[number - 1]) rows[number - 1].prepend(this.meaning);
    const texts = [_("right colour, right place"), _("right colour, wrong place")];
    [row.black, row.white].forEach((amount, index) => {
      const text = amount === null ? texts[index] : `${amount} × ${texts[index]}`;
      setText($("span", this.meaning.children[index]), text);
    });
  }

  /** The card goes on an empty row, so that it covers no played one.
   * @param {Picture} picture @param {HTMLElement[]} rows */
  #drawCard({ card, current, rows: played }, rows) {
    const home = rows[Math.max(current ?? 0, played.length)];
    if (!card || !home) return this.card.remove();
    if (this.card.parentNode !== home) home.append(this.card);
    setAttributes(this.card, { "data-seat": card.seat });
    const [big, title, detail] = /** @type {HTMLElement[]} */ ([...this.card.children]);
    setClasses(big, { coin: !card.big, word: card.big.length > 3 });
    setText(big, card.big);
    setText(title, card.title);
    setText(detail, card.detail);
  }

  /** Returns false for a board that is hidden, and so has no size. @param {Picture} picture */
  #size(picture) {
    if (!this.ruler.clientWidth) return false;
    // Room that a banner has taken comes from the rows alone, so that the holes stay under the finger.
    const { lent = 0 } = picture;
    const room = { width: this.ruler.clientWidth, height: this.ruler.clientHeight + lent };
    const meaning = picture.rows[this.#explained(picture) - 1] ? MEANING_HEIGHT : 0;
    const pixels = this.sizer(room, {
      holes: picture.rules.pegs,
      length: picture.length ?? picture.rows.length,
      played: picture.rows.length,
      track: Boolean(picture.runners),
      extra: lent + meaning + (picture.kept ?? 0) + (picture.line === undefined ? 0 : LINE_HEIGHT),
      spare: Boolean(picture.spare),
      rival: picture.rival,
    });
    const { style } = this.element;
    for (const [name, value] of Object.entries(pixels)) style.setProperty(`--${name}`, `${value.toFixed(2)}px`);
    style.setProperty("--holes", String(picture.rules.pegs));
    style.setProperty("--key-columns", String(Math.ceil(picture.rules.pegs / 2)));
    const space = pixels.spare + (picture.current ? 0 : pixels.large);
    setClasses(this.element, { slim: pixels.lane < 30 });
    setClasses(this.card, { line: space < CARD_HEIGHTS.full, cramped: space < CARD_HEIGHTS.line });
    // A toast goes under the code while the empty rows have room for it.
    setClasses(this.lair.element, { "keep-clear": this.fills && pixels.spare >= CARD_HEIGHTS.line });
    return true;
  }

  /** @param {Picture} picture @param {boolean} resized */
  #scroll(picture, resized) {
    const scrolls = this.scroller.scrollHeight > this.scroller.clientHeight + 1;
    setClasses(this.element, { scrolls });
    setAttributes(this.scroller, { tabindex: scrolls ? 0 : null });
    this.#keepInSight(picture, resized);
    this.#showMore();
  }

  #showMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    setClasses(this.field, { "more-below": scrollHeight - scrollTop - clientHeight > 2 });
  }

  /** Scrolls to the current row, but only after a change, so that the player can scroll back to read.
   * @param {Picture} picture @param {boolean} resized */
  #keepInSight({ label, current, rows, editor, card, lit }, resized) {
    const number = current || lit?.at(-1) || rows.length || 1;
    const row = /** @type {HTMLElement | undefined} */ (this.list.children[number - 1]);
    const { scrollTop, clientHeight, scrollHeight } = this.scroller;
    const place = JSON.stringify([label, current, number, rows.length, editor?.task === "keys", card, scrollHeight]);
    const pegs = JSON.stringify(editor?.pegs);
    const top = (row?.offsetTop ?? 0) - scrollTop;
    const editedUnseen = pegs !== this.#pegs && (top < 0 || top + (row?.offsetHeight ?? 0) > clientHeight + 1);
    this.#pegs = pegs;
    if (!row || (place === this.#inSight && !resized && !editedUnseen)) return;
    this.#inSight = place;
    const headroom = Math.min(card ? CARD_HEIGHTS.full : HEADROOM, clientHeight / 3, clientHeight - row.offsetHeight);
    this.scroller.scrollTop = row.offsetTop - Math.max(0, headroom);
  }
}

/** @param {string} key */
function blankMeaning(key) {
  return group("span", "", element("i", `key ${key}`), element("span"));
}

function blankRow() {
  const drawn = [
    group("span", "answer", element("span", "keys"), element("span", "worth")),
    element("span", "holes guess"),
  ];
  for (const part of drawn) setAttributes(part, { "aria-hidden": true });
  return group("li", "row", element("span", "spoken"), ...drawn, element("span", "number"));
}

/** @param {Row} row @param {number} number @param {Picture} picture */
function spokenRow(row, number, { rules, escaped, spare, clashes }) {
  const text = rowText(row, number, rules);
  if (number === escaped) return `${text}. ${_("This was the code, until it slipped away.")}`;
  const unfit = spare && clashes?.includes(number);
  return unfit ? `${text}. ${_("Your spare doesn’t fit row %(row)s", { row: number })}` : text;
}

/** A played row's number can be a button.
 * @param {HTMLElement} item @param {number} number @param {string} does Its label, or "". */
function drawNumber(item, number, does) {
  const old = $(".number", item);
  const shown = old.matches("button") === Boolean(does) ? old : does ? button("number") : element("span", "number");
  if (shown !== old) old.replaceWith(shown);
  setText(shown, number);
  setAttributes(shown, does ? { "aria-label": does } : { "aria-hidden": true });
}

/** @param {Peg[]} pegs */
function keysIn(pegs) {
  return { black: pegs.filter((peg) => peg === BLACK).length, white: pegs.filter((peg) => peg === WHITE).length };
}

/** For a board that is drawn once. @param {HTMLElement} holder @param {Picture} picture */
export function showBoard(holder, picture) {
  const board = new Board();
  holder.append(board.element);
  board.draw(picture);
}
