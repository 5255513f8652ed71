// What a challenge's page and its projector view share: the lists, and the author's two buttons.

import { confirmed } from "../lib/dialogs.js";
import { $, setAttributes, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { post } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { follower, watch } from "./feed.js";
import { attemptLines, tally, totalLines } from "./ranking.js";
import { Standings } from "./standings.js";

/** @param {ChallengeView} first @param {Reader} reader
 * @param {{most: number, page?: string, drawn?: (view: ChallengeView) => void}} options */
export function showResults(first, reader, { most, page = "", drawn }) {
  const manner = { own: reader.match, holes: first.rules.pegs, most };
  /** @param {boolean} everywhere @returns {((line: Line) => void) | undefined} */
  const remover = (everywhere) => (reader.leads ? (line) => removeName(first.id, line, everywhere) : undefined);
  const attempts = new Standings($("#attempts"), { ...manner, opens: reader.code !== null, remove: remover(false) });
  const totals = new Standings($("#totals"), { ...manner, remove: remover(true) });
  const follow = follower(!first.next, page);
  let [latest, leaving, trouble] = [first, false, ""];
  const draw = () => {
    attempts.draw(attemptLines(latest));
    totals.draw(totalLines(latest));
    setText($("#tally"), trouble || tally(latest));
    drawn?.(latest);
  };
  // The server decides anew what this reader may see and do.
  const renew = () => location.replace(location.pathname);
  draw();
  watch(
    first.id,
    (view) => {
      latest = view;
      leaving ||= follow(view);
      const finished = reader.playing && view.results.some(({ match }) => match === reader.match);
      if (!leaving && (view.closed !== first.closed || finished)) renew();
      draw();
    },
    (link) => {
      setAttributes(document.body, { "data-connection": link });
      trouble = link === "open" || link === "connecting" ? "" : _("Reconnecting…");
      if (link === "removed") location.replace(`${location.pathname}?removed`); // so that no name stays on show
      draw();
    },
  );
  addEventListener("pageshow", ({ persisted }) => persisted && renew());
  document.querySelector("[data-close]")?.addEventListener("click", () => close(latest));
}

/** @param {ChallengeView} view */
async function close({ id, unfinished }) {
  const cost = unfinished.length ? _("Attempts that are still open end without a score.") : "";
  const question = `${_("Close this code, and show it to everyone?")} ${cost}`;
  if (await confirmed(question, _("Close it"))) await send(`/c/${id}/close`);
}

/** @param {string} id @param {Line} line @param {boolean} everywhere */
async function removeName(id, { name, match }, everywhere) {
  const who = { name };
  const question = everywhere
    ? _("Remove %(name)s from the results of every code? It can’t be undone.", who)
    : _("Remove %(name)s from the results of this code? It can’t be undone.", who);
  if (!(await confirmed(question, _("Remove")))) return;
  await send(`/c/${id}/remove`, everywhere ? { match, everywhere: "1" } : { match });
}

/** The socket brings the outcome. @param {string} url @param {Record<string, string>} [fields] */
async function send(url, fields) {
  const { message } = await post(url, fields);
  if (message) toast(message);
}
