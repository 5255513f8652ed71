// The bundle's entry: what every page has, and then the part that the page's `data-page` names.

import { bindApp } from "./lib/app.js";
import { bindDialogs } from "./lib/dialogs.js";
import { embedded } from "./lib/dom.js";
import { learnFacts } from "./lib/facts.js";
import { followForgetting, showRefusal } from "./lib/forms.js";
import { bindPreferences } from "./lib/preferences.js";
import { bindPrivacy } from "./lib/privacy.js";
import { bindDownloads, bindNudges } from "./lib/sharing.js";
import { alone } from "./pages/alone.js";
import { analysis } from "./pages/analysis.js";
import { challenge } from "./pages/challenge.js";
import { daily } from "./pages/daily.js";
import { forget } from "./pages/forget.js";
import { friend } from "./pages/friend.js";
import { home } from "./pages/home.js";
import { match } from "./pages/match.js";
import { newChallenge } from "./pages/new-challenge.js";
import { player } from "./pages/player.js";
import { projector } from "./pages/projector.js";
import { puzzle } from "./pages/puzzle.js";
import { rules } from "./pages/rules.js";
import { start } from "./pages/start.js";

/** @type {Record<string, (() => unknown) | undefined>} */
const PAGES = {
  alone,
  analysis,
  challenge,
  daily,
  forget,
  friend,
  home,
  match,
  newChallenge,
  player,
  projector,
  puzzle,
  rules,
  start,
};

const { page = "", address } = document.body.dataset;
// This page answered a POST. An ordinary address keeps Back and a reload from sending the form again.
if (address !== undefined) history.replaceState(null, "", address);

learnFacts(embedded("facts"));
bindDialogs();
bindNudges();
bindDownloads();
bindPreferences();
bindPrivacy();
followForgetting();
for (const type of ["storage", "pageshow"]) addEventListener(type, followForgetting);
PAGES[page]?.();
showRefusal(document);
bindApp();
