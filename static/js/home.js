import { $, embedded, setText } from "./lib/dom.js";
import { facts } from "./lib/facts.js";
import { presetOf, RulesForm } from "./lib/rules-form.js";
import { gameTitle, turnsText } from "./lib/rules-text.js";

const REFRESH_MS = 30_000;

const form = $("#start");
const rulesForm = new RulesForm(form);
const card = /** @type {HTMLInputElement} */ ($("[name=preset]:checked", form));
// On a slow line, a card may have been picked before this script arrived.
rulesForm.fill(card.defaultChecked ? embedded("rules") : facts.presets[card.value]);
$("[name=tuned]", form).setAttribute("value", "1");

/** The computer's buttons are a screen away from the rules that they use. */
function nameChosenGame() {
  const rules = rulesForm.read();
  setText($("#chosen-game"), `${gameTitle(presetOf(rules))} · ${turnsText(rules)}`);
}

/** The server draws the list, and escapes the names in it. */
async function refreshMatches() {
  const shown = document.querySelector("#matches");
  if (!shown || document.hidden) return;
  const page = await fetch(location.href).then((response) => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").querySelector("#matches");
  if (fresh && !fresh.isEqualNode(shown) && !shown.querySelector(":focus-visible")) shown.replaceWith(fresh);
}

nameChosenGame();
form.addEventListener("change", nameChosenGame);
setInterval(refreshMatches, REFRESH_MS);
document.addEventListener("visibilitychange", refreshMatches);
