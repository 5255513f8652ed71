// A socket that comes back by itself, and notices when it has gone silent without closing.

const HEARTBEAT_MS = 8000;
const SILENCE_MS = 5000;
const RETRY_MS = [100, 500, 1000, 2000, 3000];
const BLIND_TRIES = 2;
const NO_SERVER_BEHIND_PROXY = [502, 504];
const FOR_GOOD = [4401, 4403, 4404];

/** @typedef {"connecting" | "open" | "lost" | "refused"} ConnectionState */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  /** @type {ConnectionState} */
  state = "connecting";

  /** @param {string} url @param {(message: Message) => void} onMessage @param {() => void} onState */
  constructor(url, onMessage, onState) {
    this.url = url;
    this.onMessage = onMessage;
    this.onState = onState;
  }

  start() {
    this.reconnect();
    setInterval(() => this.send({ type: "ping" }), HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    addEventListener("pageshow", (event) => event.persisted && this.reconnect());
    addEventListener("pagehide", () => this.#drop());
  }

  reconnect() {
    this.#drop();
    if (this.state === "open") this.state = "connecting";
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onmessage = ({ data }) => this.#heard(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lost(code);
    this.#expectAnswer(2 * SILENCE_MS);
  }

  /** Sends only while open; whoever cares resends on the next opening. @param {Message} message */
  send(message) {
    if (this.state !== "open" || !this.#socket) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer(SILENCE_MS);
  }

  #check() {
    if (this.state === "lost") this.reconnect();
    else this.send({ type: "ping" });
  }

  /** @param {number} within */
  #expectAnswer(within) {
    this.#deadline ||= setTimeout(() => this.#lost(0), within);
  }

  /** @param {Message} message */
  #heard(message) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    const opening = message.type === "state" && this.state !== "open";
    if (opening) [this.state, this.#failures] = ["open", 0];
    this.onMessage({ ...message, opening });
    if (opening) this.onState();
  }

  /** @param {number} code */
  #lost(code) {
    this.#drop();
    this.state = FOR_GOOD.includes(code) ? "refused" : "lost";
    if (this.state === "lost") {
      const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
      // The jitter keeps a restarted server from being rushed by everyone at once.
      this.#retry = setTimeout(() => this.#tryAgain(), wait * (0.75 + Math.random() / 2));
    }
    this.onState();
  }

  /** Firefox holds each socket back longer, up to a minute, for every one that has failed. */
  async #tryAgain() {
    const worthIt = this.#failures <= BLIND_TRIES || (await serverAnswers());
    if (this.#socket) return;
    if (worthIt) this.reconnect();
    else this.#lost(0);
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}

/** Even "unhealthy" will do: play goes on without Redis. */
async function serverAnswers() {
  const response = await fetch("/healthz", { signal: AbortSignal.timeout(2 * SILENCE_MS) }).catch(() => null);
  return response !== null && !NO_SERVER_BEHIND_PROXY.includes(response.status);
}
