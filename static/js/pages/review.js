// The review of one round.

import { Board } from "../board/board.js";
import { drawKeys, drawPegs } from "../board/pieces.js";
import { $, clone, element, embedded, setAttributes, setText } from "../lib/dom.js";
import { same } from "../lib/facts.js";
import { _, ngettext, number } from "../lib/i18n.js";
import { fetchWithin } from "../lib/requests.js";
import { outcome } from "../match/state/wording.js";
import { rowText } from "../rules/text.js";

const ANSWER_MS = 15_000;
const RETRY_MS = 2000;
/** Between two askings, for each review that must be finished first. So a class makes few requests. */
const TURN_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/** @type {View} */
const view = embedded("view");
const round = view.rounds[embedded("number") - 1];
const { rules } = round;

/** The texts are in the page, since every other page would load them with the scripts' catalogue.
 * @param {ReviewPending["state"] | "busy" | "unreachable"} state @param {number} ms @param {number} [ahead] */
function pause(state, ms, ahead = 0) {
  const line = $("#progress-text");
  setText(line, (line.dataset[state] ?? "").replace("#", number(ahead)));
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** No request is held open, since a proxy would cut it. The server keeps the review's place meanwhile.
 * @returns {Promise<RoundReview | null>} */
async function fetchReview() {
  const url = `/api/v1/matches/${view.id}/rounds/${round.number}/review`;
  for (;;) {
    const response = await fetchWithin(ANSWER_MS, url, { headers: { Prefer: "respond-async" } });
    /** @type {Reply<Partial<RoundReview> & ReviewPending> | null | undefined} */
    const reply = await response?.json().catch(() => null);
    if (response?.ok && reply?.rows) return /** @type {RoundReview} */ (reply);
    if (reply?.state) {
      const least = reply.state === "restarting" ? RETRY_MS : TURN_MS;
      await pause(reply.state, Math.min(least + TURN_MS * reply.ahead, LONGEST_PAUSE_MS), reply.ahead);
    } else if (!reply?.code || ["unavailable", "rate_limited"].includes(reply.code)) {
      await pause(reply?.code ? "busy" : "unreachable", RETRY_MS);
    } else {
      $("#progress").replaceChildren(element("p", "errors", reply.message));
      return null;
    }
  }
}

/** @param {RoundReview} review */
function drawChart({ codes, rows, certain_after: certain }) {
  [codes, ...rows.map(({ left }) => left)].forEach((left, row) => {
    const bar = clone("bar");
    setText($("th", bar), row || _("At first"));
    $("rect", bar).setAttribute("width", `${3 + (97 * Math.log(left)) / Math.log(codes)}%`);
    setText($("td:last-child", bar), number(left));
    $("#chart").append(bar);
  });
  let story = certain
    ? _("The code was certain after row %(row)s.", { row: certain })
    : _("The code was never certain.");
  if (round.solved && certain === rows.length) {
    story = _("The code wasn’t certain yet: the last row had a chance of 1 in %(codes)s.", {
      codes: number(rows.at(-2)?.left ?? codes),
    });
  }
  setText($("#certain"), story);
}

/** @param {ReviewedRow} finding @param {Row} row */
function possibility({ could_win: couldWin, contradicts, probe }, { pegs, black }) {
  if (black === rules.pegs) return _("This was the code.");
  if (couldWin) return _("This guess could have been the code.");
  const rows = new Intl.ListFormat(document.documentElement.lang).format(contradicts.map(String));
  let why =
    pegs.includes(null) && !rules.blanks
      ? _("This guess couldn’t win: the code has no empty holes.")
      : _("This guess couldn’t win: the code can’t repeat a colour that often.");
  if (contradicts.length === 1) why = _("Row %(row)s had already ruled this guess out as the code.", { row: rows });
  if (contradicts.length > 1) why = _("Rows %(rows)s had already ruled this guess out as the code.", { rows });
  return probe ? `${why} ${_("But it was a useful question to ask.")}` : why;
}

/** @param {ReviewedRow} finding */
function comparison({ expected_left: own, best_expected_left: expert, sampled }) {
  /** @param {number} left */
  const about = (left) => number(sampled ? Number(left.toPrecision(2)) : left, left < 100 ? 1 : 0);
  const figures = { own: about(own), expert: about(expert) };
  const text = _("Codes that such a guess leaves unsolved, on average: %(own)s. The expert’s: %(expert)s.", figures);
  return sampled ? `${text} ${_("Both are estimated from a sample.")}` : text;
}

/** @param {ReviewedRow} finding @param {number} index @param {number} before Codes left before this row. */
function findingCard(finding, index, before) {
  const [card, row] = [clone("finding"), round.rows[index]];
  const solved = row.black === rules.pegs;
  /** @type {Record<string, string>} */
  const grades = { best: _("Expert level"), good: _("Good"), fair: _("Fair"), weak: _("Weak") };
  setText($("h2", card), _("Row %(row)s", { row: index + 1 }));
  const grade = finding.probe ? _("Useful probe") : grades[finding.grade];
  setText($(".grade", card), solved ? _("Solved") : grade);
  $(".grade", card).dataset.grade = solved ? "best" : finding.grade;
  drawKeys($(".keys", card), row, rules.pegs);
  drawPegs($(".reviewed-row .pegs", card), row.pegs, rules);
  setAttributes($(".reviewed-row", card), { "aria-label": rowText(row, index + 1, rules) });
  const cut = _("Codes left: from %(before)s to %(after)s.", { before: number(before), after: number(finding.left) });
  setText(
    $(".possible", card),
    solved || before === 1 ? possibility(finding, row) : `${possibility(finding, row)} ${cut}`,
  );
  setText($(".comparison", card), comparison(finding));
  drawPegs($(".best .pegs", card), finding.best, rules);
  $(".best", card).hidden = $(".comparison", card).hidden =
    same(finding.best, row.pegs) || (solved && finding.grade === "best");
  $(".few", card).hidden = solved || !finding.candidates.length;
  setText($(".few small", card), ngettext("%(n)s code still possible", "%(n)s codes still possible", finding.left));
  $(".few div", card).append(...finding.candidates.map((code) => drawPegs(element("span", "pegs"), code, rules)));
  return card;
}

const board = new Board();
$("#reviewed").append(board.element);
board.draw({ rules, rows: round.rows, code: round.code });
setText($("#outcome"), outcome(view, round));
const review = await fetchReview();
if (review) {
  drawChart(review);
  const { codes, rows } = review;
  $("#rows").append(...rows.map((finding, index) => findingCard(finding, index, rows[index - 1]?.left ?? codes)));
  $("#progress").hidden = true;
  $("#findings").hidden = false;
}
