// The breaker's draft, live on the maker's board, unless the breaker switches that off.

import { toast } from "../lib/dialogs.js";
import { $, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { OPEN, openRow } from "../lib/pegs.js";
import { prefer, preferences } from "../lib/preferences.js";
import { Draft } from "./draft.js";
import { connection, isOnline, on, session } from "./session.js";
import { nameOf } from "./wording.js";

const GATHER_MS = 80;

/** @type {Message | null} */
let received = null;
/** The draft to show, and the one that the maker has. @type {{wanted: Message | null, sent: string}} */
const outgoing = { wanted: null, sent: "" };
let timer = 0;

export function bindThinkingAloud() {
  on("draft", (message) => (received = message));
  on("draft_wanted", () => (outgoing.sent = ""));
  $("#aloud").addEventListener("click", () => {
    prefer({ aloud: !preferences().aloud });
    toast(preferences().aloud ? _("Your friend sees your row as you fill it.") : _("Your row stays private until you send it."));
  });
}

/** What the friend has placed so far, for the board of the round that they break. @param {Round} round */
export function friendsDraft(round) {
  if (received?.round !== round.number || round.phase === "over" || isOnline(round.breaker) === false) return null;
  return /** @type {{row: number, pegs: Peg[]}} */ (/** @type {unknown} */ (received));
}

/** @param {Scene} scene */
export function drawThinkingAloud({ view, inSight, task, round: shown }) {
  const { aloud } = preferences();
  const watched = view.opponent === "friend" && task === "guess";
  Object.assign($("#aloud"), { hidden: !watched, ariaPressed: String(aloud) });
  $("#aloud use").setAttribute("href", aloud ? "#i-watched" : "#i-eye");
  $("#watched").hidden = !watched || !aloud || Boolean(shown?.rows.length);
  setText($("#watched"), _("%(name)s sees this row live. The eye switches that off.", { name: nameOf(view, shown?.maker ?? null) }));
  const round = inSight.find(({ breaker, phase }) => breaker === view.you && phase !== "over");
  if (view.opponent !== "friend" || !round || round.rows.length === view.rules.rows) return;
  const draft = new Draft("guess", round, view.rules);
  outgoing.wanted = { type: "draft", round: round.number, row: draft.row, pegs: aloud ? draft.pegs : openRow(view.rules) };
  if (connection.state !== "open") outgoing.sent = "";
  else timer ||= setTimeout(flush, GATHER_MS);
}

/** A draft that is lost needn't be resent: the next one replaces it. */
function flush() {
  timer = 0;
  const { wanted, sent } = outgoing;
  const text = JSON.stringify(wanted);
  // A new row starts blank on the maker's board too, so that needs no telling.
  const blank = wanted?.pegs.every((/** @type {Peg} */ peg) => peg === OPEN);
  const news = !blank || sent === "" || JSON.parse(sent).row === wanted?.row;
  if (wanted && text !== sent && news && session.view.phase === "playing") connection.send(wanted);
  outgoing.sent = text;
}
