// Pegs and keys, wherever they are drawn.

import { animate, element, group, resize, setAttributes, setText } from "../lib/dom.js";
import { facts } from "../lib/facts.js";
import { colourOf, digitOf, pegNames } from "../rules/text.js";

const DROP = [{ transform: "translateY(-30%) scale(1.2)" }, { transform: "none" }];
const POP = [{ transform: "scale(0)" }, { transform: "scale(1.35)", offset: 0.7 }, { transform: "none" }];
const KEY_MS = 110;

/** @param {HTMLElement} target @param {Peg} peg @param {Rules} rules @param {boolean} [moving] */
export function drawPeg(target, peg, rules, moving = false) {
  const colour = peg === null && !rules.blanks ? "open" : colourOf(peg, rules);
  if (moving && colour !== "open" && target.dataset.colour !== colour) {
    animate(target, DROP, { id: "drop", duration: 160 });
  }
  const letters = facts.colours[colour]?.letters;
  setAttributes(target, { "data-colour": colour, "data-digit": letters && digitOf(peg), "data-letters": letters });
}

/** A line of pegs that stands by itself, as one image.
 * @param {HTMLElement} target @param {Peg[]} pegs @param {Rules} rules */
export function drawPegs(target, pegs, rules) {
  resize(target, pegs.length, () => element("span", "peg")).forEach((hole, index) => {
    drawPeg(hole, pegs[index], rules);
  });
  setAttributes(target, { role: "img", "aria-label": pegNames(pegs, rules) });
  return target;
}

/** A tray of keys. It holds both pins and digits, and the reader's setting shows one of them.
 * @param {HTMLElement} tray A `.keys` element.
 * @param {{black: number | null, white: number | null}} keys @param {number} holes @param {boolean} [moving] */
export function drawKeys(tray, { black, white }, holes, moving = false) {
  if (!tray.firstChild) tray.append(element("span", "pins"), element("span", "counts"));
  const [pins, counts] = /** @type {HTMLElement[]} */ ([...tray.children]);
  tray.style.setProperty("--key-columns", String(Math.ceil(holes / 2)));
  const amounts = [black ?? 0, white ?? 0];
  let arriving = 0;
  resize(pins, holes, () => element("i", "key")).forEach((pin, index) => {
    const kind = index < amounts[0] ? " black" : index < amounts[0] + amounts[1] ? " white" : "";
    if (pin.className === `key${kind}`) return;
    pin.className = `key${kind}`;
    if (moving && kind) animate(pin, POP, { id: "key", duration: 220, delay: KEY_MS * arriving++ });
  });
  resize(counts, black === null ? 0 : 2, (index) => element("b", index ? "key white" : "key black")).forEach(
    (digit, index) => {
      setText(digit, amounts[index]);
    },
  );
  return tray;
}

/** @param {HTMLElement} target @param {Peg[]} pegs @param {Rules} rules @param {boolean} moving */
export function drawHoles(target, pegs, rules, moving) {
  const holes = resize(target, pegs.length, () => group("span", "hole", element("span", "peg")));
  holes.forEach((hole, index) => {
    drawPeg(/** @type {HTMLElement} */ (hole.firstChild), pegs[index], rules, moving);
  });
  return holes;
}
