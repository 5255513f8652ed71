// The match page: it joins the pure state to the socket, the clock and the parts that draw.

import { closeDialogs, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { $, embedded, loadStyles } from "../lib/dom.js";
import { secureRandom } from "../lib/facts.js";
import { coachTexts } from "../lib/i18n.js";
import { prefer, preferences } from "../lib/preferences.js";
import { askHealth, openSocket } from "../lib/requests.js";
import { nudge } from "../lib/sharing.js";
import { recall, remember } from "../lib/storage.js";
import { bindKeyboard } from "../match/input/keyboard.js";
import { needsTimeOften } from "../match/state/clocks.js";
import { Connection, isOwnHealth } from "../match/state/connection.js";
import { awaitsAbsentFriend, offers } from "../match/state/scene.js";
import { waysBack } from "../match/state/seat-back.js";
import { Session } from "../match/state/session.js";
import { bindFrame } from "../match/ui/frame.js";
import { bindLobby } from "../match/ui/lobby.js";
import { bindPlay } from "../match/ui/play.js";
import { bindSeat } from "../match/ui/seat.js";

const PROBE_MS = 10_000;

const now = () => performance.now();
/** @type {Map<string, (intent: Intent) => void>} */
const handlers = new Map();
/** @type {[string, (event: any) => void][]} */
const listeners = [];
/** Events since the last drawing. Listeners get them after the next, when the DOM is up to date.
 * @type {Happening[]} */
const happenings = [];
/** @type {Drawing[]} */
const drawings = [];
/** @type {Intent | null} */
let inQuestion = null;
let frame = 0;
let timer = 0;

const session = new Session(embedded("view"), preferences(), {
  storage: { recall, remember },
  transmit: (message) => connection.send(message),
  emit: (event) => happenings.push(event),
  random: secureRandom,
  now,
});

const connection = new Connection({
  open: (hidden) => openSocket(`matches/${session.state.view.id}`, hidden),
  probe: async () => isOwnHealth(await askHealth()),
  onMessage(message) {
    // This browser was removed from its player. A new page shows no code, and says what to do.
    if (message.type === "error" && message.code === "bad_token") location.reload();
    after(() => session.receive(message));
  },
  onDoubt: () => session.doubtTime(),
  onLink: (link) => after(() => session.linked(link)),
  now,
});

/** Every event goes through here: one drawing for the next frame, and one timer for what is due next.
 * @param {() => void} [change] */
function after(change) {
  change?.();
  connection.hurry(needsTimeOften(session.scene, now()));
  clearTimeout(timer);
  const due = Math.min(session.dueAt, connection.dueAt);
  if (due < Infinity) timer = setTimeout(after, Math.ceil(due - now()), tick);
  // A hidden page gets no animation frames, but must still update its title and chime.
  if (document.hidden) queueMicrotask(draw);
  else frame ||= requestAnimationFrame(draw);
}

function tick() {
  connection.tick();
  session.tick();
}

function draw() {
  cancelAnimationFrame(frame);
  frame = 0;
  for (const drawing of drawings) drawing(session.scene);
  for (const event of [...happenings.splice(0), { type: "drawn" }]) {
    for (const [type, listener] of listeners) if (type === event.type) listener(event);
  }
}

/** @param {Intent} intent @param {NonNullable<Intent["ask"]>} ask */
async function approved(intent, { question, yes, no, otherwise }) {
  inQuestion = intent;
  const answer = await confirmed(question, yes, no);
  inQuestion = null;
  if (!offers(session.scene, intent)) return false;
  if (answer === false && otherwise) page.act(otherwise);
  return answer;
}

/** @type {Page} */
const page = {
  url: $("#stage").dataset.url ?? "",
  scene: () => session.scene,
  keep: (values) => after(() => session.keep(values)),
  handle: (name, handler) => handlers.set(name, handler),
  on: (type, listener) => listeners.push([type, listener]),
  async act(intent) {
    if (intent.ask && !(await approved(intent, intent.ask))) return;
    const handler = handlers.get(intent.do);
    after(() => (handler ? handler(intent) : session.act(intent)));
  },
  press() {
    const intent = session.press();
    if (intent) page.act(intent);
    else after();
  },
  reconnect(view) {
    session.act({ do: "joining", waiting: false });
    if (view) session.receive(view);
    connection.reconnect();
  },
};

/** @param {((page: Page) => Drawing | void)[]} parts */
function add(parts) {
  for (const bind of parts) drawings.push(bind(page) ?? (() => {}));
}

/** @param {(scene: Scene) => boolean} holds */
function once(holds) {
  return new Promise((resolve) => {
    const check = () => holds(session.scene) && resolve(0);
    check();
    page.on("drawn", check);
  });
}

function laterParts() {
  return Promise.all([
    import("../match/input/drag.js").then((part) => part.bindDragging),
    import("../match/ui/attention.js").then((part) => part.bindAttention),
    import("../match/ui/menu.js").then((part) => part.bindMenu),
    import("../match/ui/talk.js").then((part) => part.bindTalk),
  ]);
}

function partsForEndings() {
  return Promise.all([
    import("../match/ui/result.js").then((part) => part.bindResult),
    import("../match/ui/rounds.js").then((part) => part.bindRounds),
    import("../match/ui/review-opener.js").then((part) => part.bindReviewOpener),
  ]);
}

/** @param {Scene} scene */
function isAboutReturn(scene) {
  return Boolean(scene.view.returning || waysBack(scene).length || location.hash === "#back");
}

/** @param {Promise<Parameters<typeof add>[0]>} loading */
function addWhenLoaded(loading) {
  loading.then(
    (parts) => after(() => add(parts)),
    // A browser never asks again for a module that has failed, so only a new page can get it.
    () => setInterval(() => session.state.link === "open" && location.reload(), PROBE_MS),
  );
}

page.handle("go", ({ to }) => location.assign(to));
page.handle("open", ({ dialog }) => openDialog(dialog));
page.handle("prefer", ({ changes }) => prefer(changes));
page.handle("nudge", () => nudge(page.url));
// Close a confirmation once its action is no longer offered.
page.on("drawn", () => inQuestion && !offers(session.scene, inQuestion) && closeDialogs());
page.on("prefer", ({ changes }) => prefer(changes));
for (const type of /** @type {const} */ (["news", "refused"])) page.on(type, ({ text }) => text && toast(text));

addEventListener("storage", () => after(() => session.reload(preferences())));
addEventListener("resize", () => after());
addEventListener("pagehide", () => connection.close());
addEventListener("pageshow", (event) => event.persisted && connection.reconnect());
for (const type of ["online", "offline"]) addEventListener(type, () => after(() => connection.check()));
document.addEventListener("visibilitychange", () => after(() => connection.setHidden(document.hidden)));

add([bindLobby, bindPlay, bindFrame, bindKeyboard, bindSeat]);
draw();
connection.setHidden(document.hidden);
connection.reconnect();

// The board doesn't wait for the other parts, and an invitation needs them only for its menu.
const needed = Promise.race([
  once(({ screen, view }) => screen !== "lobby" || view.you !== null),
  new Promise((resolve) => $("[data-opens=menu]").addEventListener("click", resolve)),
]);
const endings = needed.then(partsForEndings);
addWhenLoaded(endings);
// The menu can end the match, even offline, so it waits for the result's parts.
addWhenLoaded(Promise.all([needed.then(laterParts), endings]).then(([parts]) => parts));
addWhenLoaded(
  once(({ view }) => view.rules.clock > 0).then(async () => [(await import("../match/ui/clocks.js")).bindClocks]),
);
addWhenLoaded(
  once(({ view }) => view.coached.length > 0 && view.rounds.length > 0).then(async () => {
    const ready = [coachTexts(), loadStyles($("#stage").dataset.coachStyles)];
    const [part] = await Promise.all([import("../coach/on-board.js"), ...ready]);
    return [part.bindCoach];
  }),
);
addWhenLoaded(
  once(isAboutReturn).then(async () => {
    const { bindAnswering, bindAsking } = await import("../match/ui/seat-back.js");
    return [session.state.view.you ? bindAnswering : bindAsking];
  }),
);
if (document.querySelector("#about-attempt")) {
  addWhenLoaded(import("../challenges/on-board.js").then((part) => [part.bindAttempt]));
}
once(awaitsAbsentFriend)
  .then(() => import("../match/ui/push-offer.js"))
  .then(
    (part) => after(() => add([part.bindPushOffer])),
    () => {}, // the settings offer it too
  );
