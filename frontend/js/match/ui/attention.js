// Calling a player back when it becomes their move, and keeping their screen awake in a round.

import { updateBadge } from "../../lib/app.js";
import { bindCalling } from "../../lib/calling.js";
import { isAlone } from "../../lib/facts.js";
import { preferences } from "../../lib/preferences.js";

const CHIME = [659, 880];
const TONE_SECONDS = 0.11;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

/** @param {Page} page @returns {Drawing} */
export function bindAttention(page) {
  const call = bindCalling();
  for (const type of ["pointerup", "keydown"]) addEventListener(type, touched);
  // Browsers drop the lock when the page is hidden, so the next drawing asks for it again.
  document.addEventListener("visibilitychange", () => stayAwake(false));
  page.on("drawn", () => stayAwake(page.scene().screen === "play"));
  page.on("called", () => sound(CHIME));
  let waitedFor = page.scene().calls.length > 0;
  page.on("drawn", () => {
    const before = waitedFor;
    waitedFor = page.scene().calls.length > 0;
    // Otherwise the badge is out of sight, and is counted as the page is left.
    const badgeShows = () => document.hidden || matchMedia("(display-mode: standalone) and (hover: hover)").matches;
    if (waitedFor !== before && badgeShows()) updateBadge();
  });
  return ({ calls, view }) => call(calls.length > 0 && !isAlone(view) && !view.shared);
}

/** Browsers allow sound only after a tap or key press. Safari requires one for the wake lock too. */
async function touched() {
  if (preferences().sound) {
    audio ??= new AudioContext();
    audio.resume().catch(() => {}); // a device may have no sound
  }
  const asked = wakeLock;
  if (asked && !(await asked) && asked === wakeLock) {
    wakeLock = null;
    stayAwake(true);
  }
}

/** @param {number[]} frequencies One tone after another. @param {number} [buzzMs] */
export function sound(frequencies, buzzMs = 60) {
  if (!audio || !preferences().sound) return;
  if (buzzMs) navigator.vibrate?.(buzzMs);
  if (audio.state !== "running") return; // or the tones would all sound at the next touch
  for (const [place, frequency] of frequencies.entries()) {
    const at = audio.currentTime + place * TONE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(0.09, at + 0.015)
      .exponentialRampToValueAtTime(0.001, at + 0.35);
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
