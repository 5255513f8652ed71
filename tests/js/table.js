// Pages without a browser: real sessions at the referee's table, on a network that a test controls.

import assert from "node:assert/strict";
import { coach } from "../../frontend/js/coach/coach.js";
import { unmarked } from "../../frontend/js/lib/verbatim.js";
import { pictureInPlay } from "../../frontend/js/match/state/picture.js";
import { Session } from "../../frontend/js/match/state/session.js";
import { ask, dice } from "./referee.js";

export const CODE = [0, 1, 2, 3, 4];
export const MISS = [0, 2, 5, 6, 7]; // one black, one white
export const SPARE = [0, 1, 2, 4, 3]; // MISS earns the same keys from it
const PREFERENCES = { aloud: true, covered: false, muted: false, knowsKeys: true, warns: true };

export class Table {
  now = 0;
  pages = [];
  origin = { step: 0, match: "", round: 0 };

  static async open(options = {}) {
    const table = new Table();
    table.dice = dice(options.seed ?? 0);
    table.server = await ask({ do: "new", ...options });
    return table;
  }

  static async lesson(step, seed = 0) {
    const table = Object.assign(new Table(), { dice: dice(seed), origin: { step, match: "theInvitation" } });
    table.server = await ask({ do: "lesson", step, seed });
    return table;
  }

  static async puzzle(level, seed = 0) {
    const table = Object.assign(new Table(), { dice: dice(seed), origin: { step: 0, level } });
    table.server = await ask({ do: "puzzle", level, seed });
    return table;
  }

  /** A match between friends that has begun: the first maker's and the first breaker's pages. */
  static async playing(options) {
    const table = await Table.open(options);
    await table.play("red", { type: "agree", proposal: 1 });
    const { maker, breaker } = table.server.views.spectator.rounds[0];
    return { table, maker: await table.sit(maker), breaker: await table.sit(breaker) };
  }

  static async guessing(options) {
    const seated = await Table.playing(options);
    await seated.maker.submit(options?.code ?? CODE);
    return seated;
  }

  get online() {
    return [...new Set(this.pages.filter((page) => page.connected).map((page) => page.seat))];
  }

  async sit(seat, stored = {}, preferences = {}) {
    const page = new Page(this, seat, stored, preferences);
    this.pages.push(page);
    await page.connect();
    await this.settle();
    return page;
  }

  play(seat, command) {
    return this.#change({ do: "play", seat, command, online: this.online });
  }

  /** Straight at the server: the round's code is hidden, and these rows are played. It needs automatic keys. */
  async round(number, rows) {
    const { maker, breaker, rows: played } = this.server.views.spectator.rounds[number - 1];
    await this.play(maker, { type: "set_code", round: number, code: CODE });
    for (const [index, pegs] of rows.entries()) {
      await this.play(breaker, { type: "guess", round: number, row: played.length + index + 1, pegs });
    }
    await this.settle();
  }

  /** What the server's job does. */
  fallFlags() {
    return this.#change({ do: "fall_flags" });
  }

  async #change(request) {
    const before = this.server.version;
    this.server = await ask({ ...request, now: this.now / 1000 });
    if (this.server.version > before) {
      for (const page of this.pages) page.post(this.server.views[page.seat]);
    }
    return this.server.reply;
  }

  callRoll() {
    const computer = Object.keys(this.server.views.spectator.computers);
    for (const page of this.pages) page.post({ type: "presence", online: [...this.online, ...computer] });
  }

  /** Until nothing is on its way. */
  async settle() {
    while (this.pages.some((page) => page.inbox.length || page.outbox.length)) {
      for (const page of this.pages) {
        while (page.inbox.length) page.read();
        while (page.outbox.length) await page.deliver();
      }
    }
  }

  /** Let time pass, waking each page when it asked to be. */
  wait(ms) {
    const end = this.now + ms;
    for (let wakings = 0; ; wakings++) {
      const due = Math.min(...this.pages.map((page) => page.session.dueAt));
      if (due > end) break;
      assert.ok(wakings < 1000, "a session keeps asking to be woken");
      this.now = Math.max(this.now, due);
      for (const page of this.pages) if (page.session.dueAt <= this.now) page.session.tick();
    }
    this.now = end;
  }
}

class Page {
  connected = false;
  inbox = [];
  outbox = [];
  sent = [];
  events = [];

  constructor(table, seat, stored, preferences) {
    Object.assign(this, { table, seat, preferences: { ...PREFERENCES, ...preferences } });
    const { id, you } = table.server.views[seat];
    this.stored = new Map(
      Object.entries(stored).map(([name, value]) => [`${id}:${you}:${name}`, JSON.stringify(value)]),
    );
    this.load();
  }

  load() {
    this.session = new Session(this.table.server.views[this.seat], this.preferences, {
      storage: {
        recall: (key, fallback) => JSON.parse(this.stored.get(key) ?? "null") ?? fallback,
        remember: (key, value) => this.stored.set(key, JSON.stringify(value)),
      },
      transmit: (message) => this.connected && this.outbox.push(JSON.parse(JSON.stringify(message))),
      emit: (event) => this.events.push(event),
      now: () => this.table.now,
      random: this.table.dice.random,
    });
    if (this.session.state.view.coached.length) this.session.act({ do: "coach", coach: coach(this.table.origin) });
  }

  /** With its texts as they read. */
  get scene() {
    const { scene } = this.session;
    const { status, main, tools, notice } = scene;
    return { ...scene, ...JSON.parse(unmarked(JSON.stringify({ status, main, tools, notice }))) };
  }

  /** The large board. */
  get picture() {
    const { scene } = this.session;
    return JSON.parse(unmarked(JSON.stringify(pictureInPlay(scene, scene.round))));
  }

  /** The texts of one type of event since they were last asked for. */
  told(type) {
    const texts = this.events.filter((event) => event.type === type).map(({ text }) => text && unmarked(text));
    this.events = this.events.filter((event) => event.type !== type);
    return texts;
  }

  async connect() {
    this.connected = true;
    this.table.server = await ask({ do: "look", now: this.table.now / 1000 });
    this.session.receive(this.table.server.views[this.seat]);
    this.session.linked("open");
    this.table.callRoll();
  }

  /** Whatever was on its way is lost. */
  drop() {
    Object.assign(this, { connected: false, inbox: [], outbox: [] });
    this.session.linked("lost");
    this.table.callRoll();
  }

  async reload() {
    this.drop();
    this.load();
    await this.connect();
  }

  post(message) {
    if (this.connected) this.inbox.push(message);
  }

  read() {
    this.session.receive(this.inbox.shift());
  }

  async deliver() {
    const command = this.outbox.shift();
    this.sent.push(command);
    if (command.type === "draft") return;
    this.post(await this.table.play(this.seat, command));
    if (this.table.server.hint) this.post(this.table.server.hint);
  }

  async act(...intents) {
    for (const intent of intents) this.session.act(intent);
    await this.table.settle();
  }

  place(pegs) {
    for (const peg of pegs) this.session.act({ do: "choose", peg });
  }

  async press() {
    const intent = this.session.press();
    if (intent) await this.act(intent);
  }

  async submit(pegs) {
    this.place(pegs);
    await this.press();
  }

  async tool(label) {
    await this.act(this.scene.tools.find((tool) => tool.label === label).intent);
  }
}
