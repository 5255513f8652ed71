// Calling a player back when it becomes their move, and keeping their screen awake in a round.

import { $ } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { preferences } from "../lib/preferences.js";
import { heldBack } from "./pacing.js";
import { latestOffer } from "./rematch.js";
import { toMove } from "./scene.js";
import { session } from "./session.js";

const icon = /** @type {HTMLLinkElement} */ ($("#icon"));
const quiet = { title: document.title, icon: icon.href };

/** @type {AudioContext | null} */
let audio = null;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;
/** @type {string[] | null} */
let known = null;

export function bindAttention() {
  for (const type of ["pointerup", "keydown"]) addEventListener(type, touched);
  // Browsers drop the lock when the page is hidden.
  document.addEventListener("visibilitychange", () => {
    stayAwake(false);
    stayAwake(document.body.dataset.screen === "play");
  });
}

/** Browsers let a page make sound only once it has been touched. Safari guards the lock likewise. */
async function touched() {
  if (preferences().sound) (audio ??= new AudioContext()).resume();
  const asked = wakeLock;
  if (asked && !(await asked) && asked === wakeLock) {
    wakeLock = null;
    stayAwake(true);
  }
}

/** Each thing that waits for this player. @param {View} view */
function calls(view) {
  const { you, opponent, phase, players, proposal, rounds } = view;
  if (!you || opponent === "solo") return [];
  const offer = latestOffer(view);
  if (offer) return offer.by === you ? [] : [JSON.stringify(offer)];
  if (phase === "lobby") return players[you]?.agreed ? [] : [`proposal ${proposal}`];
  return rounds.filter((round) => toMove(round) === you).map(({ number, rows }) => `${number}.${rows.length}`);
}

/** @param {Scene} scene */
export function drawAttention(scene) {
  const { view, screen, rounds } = scene;
  const current = calls(heldBack(scene) ? { ...view, rounds } : view);
  const fresh = known !== null && current.some((call) => !known?.includes(call));
  known = current;
  // A view arrives before the reply to the command that caused it, so this one was not our doing.
  if (fresh && !session.unconfirmed.length && preferences().sound) chime();
  const title = current.length ? `● ${_("Your move")} · ${quiet.title}` : quiet.title;
  if (document.title !== title) {
    document.title = title;
    icon.href = (current.length && icon.dataset.calling) || quiet.icon;
  }
  stayAwake(screen === "play");
}

function chime() {
  if (!audio) return;
  navigator.vibrate?.(60);
  if (audio.state !== "running") return; // or the tones would all sound at the next touch
  for (const [delay, frequency] of [[0, 659], [0.11, 880]]) {
    const at = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.09, at + 0.015).exponentialRampToValueAtTime(0.001, at + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  }
}

/** @param {boolean} wanted */
function stayAwake(wanted) {
  if (wanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}
