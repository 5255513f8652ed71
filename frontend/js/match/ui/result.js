// The end of a match: who won, the finished race, and what next.

import { drawPegs } from "../../board/pieces.js";
import { drawRules } from "../../board/rules-list.js";
import { bestMoment, praisedIn } from "../../coach/best-moment.js";
import { FiguresCard } from "../../coach/figures-card.js";
import { completeTrends } from "../../coach/skill-trend.js";
import { bindButtons, bindMainButton } from "../../lib/buttons.js";
import { $, $$, element, resize, setAttributes, setClasses, setText } from "../../lib/dom.js";
import { facts, isAlone, isYou, SEATS } from "../../lib/facts.js";
import { _, ngettext } from "../../lib/i18n.js";
import { prefer, preferences } from "../../lib/preferences.js";
import { sharePicture } from "../../lib/sharing.js";
import { evenedOut } from "../../rules/handicap.js";
import { sameRules } from "../../rules/legal.js";
import { handicapText } from "../../rules/text.js";
import { summaryOf, summaryText } from "../state/summary.js";
import { LONGEST_NAME, nameOf, scoreOf, sidesOf, standings, verdict, verdictDetail } from "../state/wording.js";
import { matchPicture } from "./share-picture.js";

const CONFETTI = 18;

/** @param {Page} page @returns {Drawing} */
export function bindResult(page) {
  const buttons = [
    bindMainButton($("#result .main-button"), page),
    bindButtons($("#result .tools"), page, ({ screen, tools }) => (screen === "result" ? tools : [])),
  ];
  $("#even-out button").addEventListener("click", () => {
    const rules = suggestionIn(page.scene());
    if (rules) page.act({ do: "send", command: { type: "rematch", rules } });
  });
  const figures = new FiguresCard();
  $("#even-out").before(figures.element);
  page.handle("share", () => {
    const summary = summaryOf(page.scene().view);
    sharePicture(matchPicture(summary), summaryText(summary));
  });
  /** The players when the record was fetched. It is fetched again if one has their name erased. */
  let fetchedFor = "";
  page.on("drawn", async () => {
    const { screen, state } = page.scene();
    const { you, phase, rounds, players, kind, preset } = state.view;
    if (screen !== "result" || phase !== "over" || state.link === "removed") return;
    const reviewed = figures.fill(state.view);
    const names = JSON.stringify(players);
    if (!you || !rounds.length || names === fetchedFor) return;
    fetchedFor = names;
    reviewed.then(() => drawBestMoment(page.scene().view, figures));
    const rivalry = `/m/${state.view.id}/rivalry`;
    const record = kind.in_solo_record ? `/solo/?preset=${preset ?? ""}` : !isAlone(state.view) && rivalry;
    if (!record) return;
    const response = await fetch(record).catch(() => null);
    // The server draws it, and escapes the names in it.
    if (response?.ok && names === fetchedFor) $("#so-far").innerHTML = await response.text();
    suggestLinkOnce(state.view.id);
    if (!response) fetchedFor = "";
    await reviewed;
    completeTrends($("#so-far"));
  });
  return (scene) => {
    if (scene.screen !== "result") return;
    const { view, offer } = scene;
    const removed = scene.state.link === "removed";
    setText($("#verdict"), removed ? _("This match has been removed") : verdict(view));
    setText($("#verdict-detail"), removed ? _("The server no longer has it.") : verdictDetail(view));
    const confirmed = scene.state.view.phase === "over";
    const waits = !confirmed && !removed && scene.state.link !== "open";
    setText($("#rematch-status"), waits ? _("Not sent yet. Keep this page open until it is.") : scene.status);
    const won = confirmed && view.you && (view.shared ? SEATS : [view.you]).some((seat) => seat === view.winner);
    setClasses($("#result"), { won });
    if (won) celebrate(view.rules);
    drawRace(view);
    drawBestMoment(view, figures);
    figures.draw(view);
    const differs = Boolean(offer && !sameRules(offer.rules, view.rules));
    if (differs && $("#rematch-rules").hidden) {
      for (const part of [window, $("#story")]) part.scrollTo(0, 0); // nobody should accept other rules unseen
    }
    $("#rematch-rules").hidden = !differs;
    if (offer)
      drawRules($("#rematch-rules"), offer.rules, {
        before: view.rules,
        length: "brief",
        sides: sidesOf(view),
        withWay: view.kind.apart,
      });
    const suggestion = suggestionIn(scene);
    $("#even-out").hidden = !suggestion;
    if (suggestion) setText($("#even-out span"), handicapText(suggestion, sidesOf(view)));
    for (const draw of buttons) draw(scene);
  };
}

/** @param {Scene} scene */
function suggestionIn({ view, offer }) {
  return view.you && !offer && !view.rematch ? evenedOut(view) : null;
}

/** The server includes the suggestion for a player who has no link. @param {string} matchId */
function suggestLinkOnce(matchId) {
  const suggestion = document.querySelector("#so-far #save-link");
  if (!suggestion || ![matchId, ""].includes(preferences().linkSuggestedIn)) return;
  suggestion.removeAttribute("hidden");
  $("#advice").replaceChildren(suggestion);
  prefer({ linkSuggestedIn: matchId });
}

/** @param {View} view @param {FiguresCard} figures */
function drawBestMoment(view, { reviews }) {
  const seat = praisedIn(view);
  const text = seat && bestMoment(view, seat, reviews);
  $("#best-moment").hidden = !seat || text === "";
  const name = nameOf(view, seat, LONGEST_NAME);
  setText($("#best-moment small"), view.shared ? _("%(name)s’s best moment", { name }) : _("Your best moment"));
  setText($("#best-moment strong"), text ?? "…");
}

/** A lane for each player, with a stretch for their head start and each code that they broke. @param {View} view */
function drawRace(view) {
  const race = $("#race");
  const onTrack = view.rules.scoring === "track";
  const scores = SEATS.map((seat) => scoreOf(view, view.rounds, seat));
  const length = Math.max(...scores, onTrack ? facts.trackLength + 2 : 1);
  race.hidden = isAlone(view) || !scores.some(Boolean);
  race.style.setProperty("--length", String(length));
  race.style.setProperty("--finish", String(facts.trackLength));
  setClasses(race, { "has-finish": onTrack });
  setAttributes(race, { "aria-label": standings(view, view.rounds) });
  $$(".stretches", race).forEach((lane, index) => {
    const seat = SEATS[index];
    const start = scoreOf(view, [], seat);
    const earned = view.rounds.filter(({ breaker }) => breaker === seat).map(({ score }) => score);
    const scored = [start, ...earned].filter(Boolean);
    setText($(`[data-seat=${seat}] > bdi`, race), isYou(view, seat) ? _("You") : nameOf(view, seat));
    lane.style.setProperty("--total", String(scores[index]));
    resize(lane, scored.length, () => element("span")).forEach((stretch, at) => {
      stretch.style.flexGrow = String(scored[at]);
      setClasses(stretch, { given: start && !at });
      const rows = scored.length > 1 ? String(scored[at]) : ngettext("%(n)s row", "%(n)s rows", scored[at] ?? 0);
      setText(stretch, onTrack ? `+${scored[at]}` : rows);
    });
  });
}

/** @param {Rules} rules */
function celebrate(rules) {
  const pegs = Array.from({ length: CONFETTI }, (_peg, index) => index % rules.colours);
  $$(".peg", drawPegs($("#confetti"), pegs, rules)).forEach((peg, index) => {
    peg.style.setProperty("--order", String((index * 7) % CONFETTI));
  });
}
