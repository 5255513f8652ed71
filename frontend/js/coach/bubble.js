// The coach's words on the board: over the empty rows, or over the cover once those are too few.

import { drawPegs } from "../board/pieces.js";
import { announce } from "../lib/announcer.js";
import { bindButtons } from "../lib/buttons.js";
import { $, $$, closest, element, openModal, setAttributes, setClasses, setText } from "../lib/dom.js";
import { keysText, pegNames } from "../rules/text.js";
import { tray } from "./parts.js";

const GAP = 6;

/** @param {Page} page */
export function bindBubble(page) {
  const bubble = element("div", "bubble");
  const [words, pegs, actions, more] = [element("p"), element("span", "pegs"), element("div"), element("small")];
  bubble.append(words, pegs, actions, more);
  Object.assign(bubble, { id: "coach", hidden: true });
  $("#main-board").append(bubble);
  const drawAction = bindButtons(actions, page, ({ advice }) =>
    [advice?.why, advice?.action].filter((each) => each !== undefined),
  );
  let drawn = "";
  // After the board, whose rows it has to keep clear of.
  const draw = () => {
    const scene = page.scene();
    const { advice, round } = scene;
    const focused = bubble.contains(document.activeElement);
    const said = advice && round ? spoken(advice, round.rules) : "";
    bubble.hidden = !said;
    if (advice && round && said !== drawn) {
      setAttributes(bubble, { "data-kind": advice.kind });
      words.replaceChildren(...advice.words.map((part) => (typeof part === "string" ? part : tray(part, round.rules))));
      drawPegs(pegs, advice.pegs ?? [], round.rules).hidden = !advice.pegs;
      setClasses(bubble, { "with-code": (advice.pegs?.length ?? 0) > 1 });
      setText(more, advice.more ?? "");
      if (advice.kind !== "waiting") announce(said);
      // On a board that scrolls, a hint brings its rows into sight. A warning moves nothing.
      if (advice.kind === "hint") $$("#main-board .scrolls .lit").at(-1)?.scrollIntoView({ block: "nearest" });
    }
    drawn = said;
    drawAction(scene);
    place(bubble);
    if (focused && !advice?.action) $("#dock").focus({ preventScroll: true });
  };
  const close = () => page.scene().advice?.kind === "hint" && page.act({ do: "close-hint" });
  bubble.addEventListener("click", (event) => closest(event, "button") || close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !openModal() && close());
  $("#main-board .scroller").addEventListener("scroll", () => place(bubble));
  page.on("drawn", draw);
  new ResizeObserver(() => place(bubble)).observe($("#main-board .rows"));
}

/** @param {Advice} advice @param {Rules} rules */
function spoken({ words, pegs = [], more = "" }, rules) {
  const text = words.map((part) => (typeof part === "string" ? part : keysText(part.black, part.white))).join("");
  return [text, pegs.length > 1 ? pegNames(pegs, rules) : "", more].join(" ");
}

/** @param {HTMLElement} bubble */
function place(bubble) {
  const home = $("#main-board");
  setClasses(home, { "cover-taken": false });
  if (bubble.hidden) return;
  const board = home.getBoundingClientRect();
  const field = $(".playfield", home).getBoundingClientRect();
  const cover = $(".lair", home).getBoundingClientRect();
  const used = $$(".row.played, .row.current", home).at(-1)?.getBoundingClientRect().top ?? cover.bottom;
  setClasses(bubble, { tight: false });
  Object.assign(bubble.style, { left: `${field.left - board.left}px`, width: `${field.width}px`, minHeight: "" });
  // A code that is in sight is never covered.
  const cramped = bubble.offsetHeight + 2 * GAP > used - cover.bottom;
  const tight = cramped && !home.querySelector(".lair.lifted");
  setClasses(bubble, { tight: cramped });
  setClasses(home, { "cover-taken": tight });
  const top = tight ? field.top - 4 : Math.max(cover.bottom, used - GAP - bubble.offsetHeight);
  Object.assign(bubble.style, { top: `${top - board.top}px`, minHeight: tight ? `${cover.height + 2}px` : "" });
}
