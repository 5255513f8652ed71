// Joins the coach to the match page.

import { $, element, setAttributes, setText } from "../lib/dom.js";
import { hasCoach, isAlone, isPuzzle, isYou, SEATS } from "../lib/facts.js";
import { _, ngettext } from "../lib/i18n.js";
import { prefer, preferences } from "../lib/preferences.js";
import { toast } from "../lib/toast.js";
import { nameOf } from "../match/state/wording.js";
import { bindBubble } from "./bubble.js";
import { coach } from "./coach.js";
import { hintsOf } from "./match-figures.js";
import { bindPuzzle } from "./puzzle-buttons.js";
import { showSteps } from "./steps/dialog.js";

/** @param {Page} page @returns {Drawing} */
export function bindCoach(page) {
  const lesson = /** @type {HTMLFormElement | null} */ (document.querySelector("#next-lesson"));
  const puzzle = /** @type {HTMLFormElement | null} */ (document.querySelector("#next-puzzle"));
  const query = new URLSearchParams(location.search);
  const match = query.get("match")?.match(/^\w+$/)?.[0] ?? "";
  const [round, row] = ["round", "row"].map((name) => Number(query.get(name)));
  const [step, level] = [Number(lesson?.dataset.step ?? 0), Number(puzzle?.dataset.level ?? 0)];
  const origin = { step, level, match, round, row, shuffled: query.has("shuffled") };
  page.act({ do: "coach", coach: coach(origin) });
  page.handle("next-lesson", () => lesson?.submit());
  page.handle("steps", ({ reasoning }) => showSteps(reasoning));
  if (puzzle) bindPuzzle(page, puzzle);
  if (match && page.scene().view.practice) {
    $("#menu .actions").prepend(Object.assign(element("a", "", _("Back to the match")), { href: `/m/${match}/` }));
  }
  bindBubble(page);
  const drawings = [bindCounts(page), bindSetting()];
  return (scene) => {
    for (const draw of drawings) draw(scene);
  };
}

/** How many hints each player has had, on their peg in the top bar. @param {Page} page @returns {Drawing} */
function bindCounts(page) {
  const counted = SEATS.map((seat) => hintsOf(page.scene().view, seat));
  const badges = SEATS.map((seat) => $(`.player[data-seat=${seat}]`).appendChild(element("b", "hint-count")));
  return ({ view }) => {
    SEATS.forEach((seat, index) => {
      const count = hintsOf(view, seat);
      const label = ngettext("%(n)s hint", "%(n)s hints", count);
      badges[index].hidden = !count || isAlone(view);
      setAttributes(badges[index], { role: "img", "aria-label": label, title: label });
      setText(badges[index], count);
      if (count > counted[index] && !isYou(view, seat) && !view.shared) {
        toast(_("%(name)s asked for a hint. So far: %(count)s.", { name: nameOf(view, seat, 14), count }));
      }
      counted[index] = count;
    });
  };
}

/** @returns {Drawing} */
function bindSetting() {
  const input = Object.assign(document.createElement("input"), { type: "checkbox", checked: preferences().warns });
  const label = element("label", "switch");
  setAttributes(input, { role: "switch" });
  label.append(input, element("span", "", _("Warn me of a row that is ruled out")));
  input.addEventListener("change", () => prefer({ warns: input.checked }));
  $("#settings .settings").append(label);
  return ({ view, state }) => {
    label.hidden = !hasCoach(view) || isPuzzle(view);
    input.checked = state.preferences.warns;
  };
}
