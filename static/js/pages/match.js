// The match page: it joins the pure state to the socket, the clock and the parts that draw.

import { confirmed, openDialog, toast } from "../lib/dialogs.js";
import { $, embedded } from "../lib/dom.js";
import { prefer, preferences } from "../lib/preferences.js";
import { fetchWithin } from "../lib/requests.js";
import { nudge } from "../lib/sharing.js";
import { recall, remember } from "../lib/storage.js";
import { bindKeyboard } from "../match/input/keyboard.js";
import { Connection, isOwnHealth } from "../match/state/connection.js";
import { Session } from "../match/state/session.js";
import { bindFrame } from "../match/ui/frame.js";
import { bindLobby } from "../match/ui/lobby.js";
import { bindPlay } from "../match/ui/play.js";
import { bindSeat } from "../match/ui/seat.js";

const PROBE_MS = 10_000;

const now = () => performance.now();
/** @type {Map<string, (intent: Intent) => void>} */
const handlers = new Map();
/** @type {[string, (event: Happening) => void][]} */
const listeners = [];
/** What has happened since the last drawing. It is told after the drawing that it belongs to.
 * @type {Happening[]} */
const happenings = [];
/** @type {Drawing[]} */
const drawings = [];
let frame = 0;
let timer = 0;

const session = new Session(embedded("view"), preferences(), {
  storage: { recall, remember },
  transmit: (message) => connection.send(message),
  emit: (event) => happenings.push(event),
  random: () => crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32,
  now,
});

const address = `${location.origin.replace("http", "ws")}/ws/v1/matches/${session.state.view.id}`;
const connection = new Connection({
  open: () => new WebSocket(`${address}?lang=${document.documentElement.lang}`),
  probe: async () => isOwnHealth((await (await fetchWithin(PROBE_MS, "/healthz"))?.text().catch(() => "")) ?? ""),
  onMessage: (message) => after(() => session.receive(message)),
  onLink: (link) => after(() => session.linked(link)),
  now,
});

/** Every event goes through here: one drawing for the next frame, and one timer for what is due next.
 * @param {() => void} [change] */
function after(change) {
  change?.();
  clearTimeout(timer);
  const due = Math.min(session.dueAt, connection.dueAt);
  if (due < Infinity) timer = setTimeout(after, Math.ceil(due - now()), tick);
  // A hidden page gets no frames, and must still call its player.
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

/** @type {Page} */
const page = {
  url: $("#stage").dataset.url ?? "",
  scene: () => session.scene,
  handle: (name, handler) => handlers.set(name, handler),
  on: (type, listener) => listeners.push([type, listener]),
  async act({ ask, ...intent }) {
    const answer = ask ? await confirmed(ask.question, ask.yes, ask.no) : true;
    if (answer === false && ask?.otherwise) page.act(ask.otherwise);
    if (!answer) return;
    const handler = handlers.get(intent.do);
    after(() => (handler ? handler(intent) : session.act(intent)));
  },
  press() {
    const intent = session.press();
    if (intent) page.act(intent);
    else after();
  },
  reconnect(view) {
    if (view) session.receive({ ...view, type: "state" });
    connection.reconnect();
  },
};

/** @param {((page: Page) => Drawing | void)[]} parts */
function add(parts) {
  for (const bind of parts) drawings.push(bind(page) ?? (() => {}));
}

page.handle("go", ({ to }) => location.assign(to));
page.handle("open", ({ dialog }) => openDialog(dialog));
page.handle("nudge", () => nudge(page.url));
page.on("prefer", ({ changes }) => prefer(changes));
for (const type of ["news", "refused"]) page.on(type, ({ text }) => toast(text));

addEventListener("storage", () => after(() => session.reload(preferences())));
addEventListener("resize", () => after());
addEventListener("pagehide", () => connection.close());
addEventListener("pageshow", (event) => event.persisted && connection.reconnect());
for (const type of ["online", "offline"]) addEventListener(type, () => after(() => connection.check()));
document.addEventListener("visibilitychange", () => after(() => document.hidden || connection.check()));

add([bindLobby, bindPlay, bindFrame, bindKeyboard, bindSeat]);
draw();
connection.reconnect();

// The board doesn't wait for the other parts, and an invitation needs them only for its menu.
new Promise((resolve) => {
  const unlessInvited = () => session.scene.main.intent?.do === "join" || resolve(0);
  unlessInvited();
  page.on("drawn", unlessInvited);
  $("[data-opens=menu]").addEventListener("click", resolve);
})
  .then(() => import("../match/ui/later.js"))
  .then(
    ({ parts }) => after(() => add(parts)),
    // A browser never asks again for a module that has failed, so only a new page can get it.
    () => setInterval(() => session.state.link === "open" && location.reload(), PROBE_MS),
  );
