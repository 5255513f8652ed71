// The home page: a board to look at, this player's friends, and their other matches.

import { Board } from "../board/board.js";
import { followToday, showToday } from "../challenges/today.js";
import { announce } from "../lib/announcer.js";
import { bindCalling } from "../lib/calling.js";
import { askFirst } from "../lib/dialogs.js";
import { $, $$, embedded } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { LiveParts } from "../lib/live.js";
import { toast } from "../lib/toast.js";

function showBoard() {
  /** @type {{rules: Rules, rows: Row[]}} */
  const { rules, rows } = embedded("picture");
  const [holder, board] = [$("#showpiece"), new Board({ fills: true })];
  const runners = { blue: { from: 12, hole: 12 }, red: { from: 8, hole: 8 } };
  holder.append(board.element);
  board.draw({ rules, rows, code: null, length: rules.rows, current: rows.length + 1, runners });
}

/** Gives the function that tells, in the tab and aloud, of friends who have begun to wait. */
function bindWaiting() {
  const call = bindCalling();
  const waiting = () => $$("#waiting a, .waits .next");
  let known = waiting().map((link) => link.getAttribute("href"));
  return () => {
    const news = waiting().filter((link) => !known.includes(link.getAttribute("href")));
    for (const link of news) announce(link.closest("li")?.textContent ?? "");
    known = waiting().map((link) => link.getAttribute("href"));
    call(known.length > 0);
  };
}

export function home() {
  const news = {
    "#merged": _("This browser now has all your matches."),
    "#no-friend": _("That player isn’t among your friends."),
  }[location.hash];
  if (news) {
    history.replaceState(null, "", location.pathname);
    toast(news);
  }
  const tell = bindWaiting();
  new LiveParts(() => {
    showToday();
    tell();
  });
  showBoard();
  followToday((today) => $("#daily-tile").setAttribute("href", `/daily/${today}/`));
  document.addEventListener("submit", askFirst);
}
