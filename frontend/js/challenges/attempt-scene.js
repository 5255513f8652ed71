// How an attempt differs from a solo game: its name, and where it leads. Like the scene, it has no DOM.

import { _ } from "../lib/i18n.js";
import { verbatim } from "../lib/verbatim.js";
import { link } from "../match/state/links.js";
import { whenCodeShows } from "./closing.js";

/** @param {Pick<AboutAttempt, "id" | "url" | "daily" | "name">} about @param {View} view @returns {Source} */
export function sourceOf({ id, url, daily, name }, { practice }) {
  if (daily) return { title: practice ? _("%(day)s, as practice", { day: id }) : id, url };
  return { title: name ? _("%(name)s’s code", { name: verbatim(name) }) : _("Challenge"), url };
}

/** @param {Scene} scene @param {AboutAttempt} about @returns {Intent | undefined} */
function givingUp({ exits: { giveUp } }, { daily }) {
  if (daily || !giveUp?.ask) return giveUp;
  const question = _("Give up? You have only this attempt, and won’t see the code until the challenge closes.");
  return { ...giveUp, ask: { ...giveUp.ask, question } };
}

/** @param {Scene} scene @param {AboutAttempt} about @returns {Scene} */
export function asAttempt(scene, about) {
  if (scene.state.link === "removed") return scene;
  const { view, round } = scene;
  const source = sourceOf(about, view);
  const title = about.daily ? (view.practice ? _("Practice") : _("Daily code")) : source.title;
  // Dropping it would count as giving up.
  const named = { ...scene, title, source, exits: { giveUp: givingUp(scene, about) } };
  const results = link(_("See the results"), about.path);
  if (!view.you) {
    const replay = round?.code && round.rows.length ? [{ label: _("Replay"), intent: { do: "replay", round: 1 } }] : [];
    const way = about.own ? link(_("Go to your attempt"), `/m/${about.own}/`) : link(_("Try this code"), about.path);
    const main = about.maySeeCode ? results : way;
    return { ...named, main, tools: [...scene.tools, ...replay] };
  }
  if (!round?.ending || round.unconfirmed) return named;
  let { status } = scene;
  if (round.code && round.ending === "closed") status = _("The challenge has ended, so this attempt has no score.");
  if (!round.code && about.closesAt && !about.daily) status = whenCodeShows(about.closesAt);
  const extras =
    about.daily || about.leads
      ? scene.extras
      : [link(_("Send one back"), `/challenge/?like=${about.id}`), link(_("Play a match"), "/new/")];
  return { ...named, status, main: results, extras };
}
