// The match page's loop: it joins the pure state to the socket, the clock and the parts that draw.

import { Connection, isOwnHealth } from "../lib/connection.js";
import { closeDialogs, confirmed, openDialog } from "../lib/dialogs.js";
import { $, embedded } from "../lib/dom.js";
import { secureRandom } from "../lib/facts.js";
import { prefer, preferences } from "../lib/preferences.js";
import { askHealth, openSocket } from "../lib/requests.js";
import { nudge } from "../lib/sharing.js";
import { recall, remember } from "../lib/storage.js";
import { placeToast, toast } from "../lib/toast.js";
import { needsTimeOften } from "./state/clocks.js";
import { offers } from "./state/scene.js";
import { Session } from "./state/session.js";

const now = () => performance.now();

/** @param {((page: Page) => Drawing | void)[]} parts They draw in this order. */
export function runPage(parts) {
  /** @type {Map<string, (intent: Intent) => void>} */
  const handlers = new Map();
  /** @type {[string, (event: any) => void][]} */
  const listeners = [];
  /** Events since the last drawing. Listeners get them after the next, when the DOM is up to date.
   * @type {Happening[]} */
  const happenings = [];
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
      if (message.type === "error" && message.code === "bad_token") {
        history.replaceState(null, "", "#unseated");
        location.reload();
      }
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
    for (const drawing of drawings) drawing?.(session.scene);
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
    press(at) {
      const intent = session.press(at);
      if (intent) page.act(intent);
      else after();
    },
    reconnect(view) {
      session.act({ do: "joining", waiting: false });
      if (view) session.receive(view);
      connection.reconnect();
    },
  };

  page.handle("go", ({ to }) => location.assign(to));
  page.handle("open", ({ dialog }) => openDialog(dialog));
  page.handle("prefer", ({ changes }) => prefer(changes));
  page.handle("nudge", () => nudge(page.url));
  // Close a confirmation once its action is no longer offered.
  page.on("drawn", () => inQuestion && !offers(session.scene, inQuestion) && closeDialogs());
  page.on("drawn", placeToast);
  page.on("prefer", ({ changes }) => prefer(changes));
  page.on("news", ({ text }) => toast(text));
  page.on("refused", ({ command, text }) => text && command.type !== "set_name" && toast(text));

  const readStorage = () => after(() => session.reload(preferences()));
  addEventListener("storage", readStorage);
  addEventListener("resize", () => after());
  addEventListener("pagehide", () => connection.close());
  // A page that Back brings out of memory has heard nothing of the match, nor of other tabs.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || session.state.link === "removed") return;
    readStorage();
    connection.reconnect();
  });
  for (const type of ["online", "offline"]) addEventListener(type, () => after(() => connection.check()));
  const followSight = () => {
    session.act({ do: "out-of-sight", hidden: document.hidden });
    connection.setHidden(document.hidden);
  };
  document.addEventListener("visibilitychange", () => after(followSight));

  const drawings = parts.map((bind) => bind(page));
  followSight();
  draw();
  connection.reconnect();
}
