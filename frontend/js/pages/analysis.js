// The analysis board. The address holds the position, so Back undoes a change.

import { after, benchOf, buttonsOf, inHand } from "../analysis/bench.js";
import { bindRulesChoice } from "../analysis/rules-choice.js";
import { bindScreen } from "../analysis/screen.js";
import { Solver } from "../analysis/solver.js";
import { announce } from "../lib/announcer.js";
import { openDialog } from "../lib/dialogs.js";
import { $, openModal } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { preferences } from "../lib/preferences.js";
import { share } from "../lib/sharing.js";
import { bindDragging } from "../match/input/drag.js";
import { bindKeyboard } from "../match/input/keyboard.js";
import { editText } from "../match/state/intents.js";
import { addressOf, positionIn } from "../position/address.js";

export function analysis() {
  let bench = benchOf(positionIn(""));
  let complaint = "";
  /** @type {((event: any) => void)[]} */
  const afterDrawing = [];
  const solver = new Solver(draw);

  /** @type {Editor} */
  const page = {
    scene() {
      const draft = inHand(bench)?.draft ?? null;
      const plain = { notes: null, noting: false, second: null, resting: false };
      const state = { preferences: preferences(), noteHole: -1 };
      return { ...plain, ...buttonsOf(bench), screen: "play", task: draft?.task ?? "end", draft, state };
    },
    act(intent) {
      if (intent.do === "open") return openDialog(intent.dialog);
      const edit = after(bench, intent);
      change(edit.bench, edit.complain);
      if (edit.draft) announce(editText(page.scene(), edit.draft, edit.hole));
    },
    press() {
      const { intent, why } = page.scene().main;
      if (intent) page.act(intent);
      else change(bench, why);
    },
    on: (_type, listener) => afterDrawing.push(listener),
  };
  const drawScreen = bindScreen(page);

  /** @param {import("../analysis/bench.js").Bench} next */
  function change(next, objection = "") {
    if (addressOf(next) !== addressOf(bench)) history.pushState(null, "", addressOf(next));
    [bench, complaint] = [next, objection];
    draw();
  }

  function draw() {
    drawScreen(bench, { reply: solver.replyFor(bench), trouble: solver.trouble, complaint });
    for (const listener of afterDrawing) listener({ type: "drawn" });
  }

  function follow() {
    const position = positionIn(location.search);
    [bench, complaint] = [benchOf(position), position.flaw];
    draw();
  }

  bindKeyboard(page);
  bindDragging(page);
  bindRulesChoice(
    () => bench,
    // By way of the address, so that the rules are just those that a reload would give.
    (position) => change(benchOf(positionIn(addressOf(position)))),
  );
  $("#empty-board").addEventListener("click", () => page.act({ do: "empty" }));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && !openModal() && page.act({ do: "cancel" }));
  $("#send-position").addEventListener("click", () => {
    share(_("What could the code be?"), new URL(addressOf(bench), $("#play").dataset.url).href);
  });
  addEventListener("popstate", follow);
  follow();
}
