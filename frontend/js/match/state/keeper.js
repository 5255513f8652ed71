// Where a browser stores what it keeps about its seat. See `Kept` in types.js.

/** @type {(keyof Kept)[]} */
const NAMES = [
  "draft-code",
  "draft-spare",
  "draft-guess",
  "draft-keys",
  "notes",
  "moved-on",
  "paced",
  "recapped",
  "passed",
  "read",
  "message",
  "miscounts",
  "seen",
  "ended-after",
  "undone",
];

export class Keeper {
  /** @param {Store} store @param {() => View} view */
  constructor(store, view) {
    this.store = store;
    this.view = view;
  }

  /** On a shared device, a code stays in this page's memory. @param {string} name Of a kept value, or a command. */
  isSecret(name) {
    return this.view().shared && ["draft-code", "set_code"].includes(name);
  }

  /** @param {string} name @param {string} [match] */
  recall(name, match) {
    return this.store.recall(this.#key(name, match), undefined);
  }

  /** @param {string} name @param {unknown} value @param {string} [match] */
  remember(name, value, match) {
    if (!this.isSecret(name)) this.store.remember(this.#key(name, match), value);
  }

  /** @returns {Partial<Kept>} */
  recallAll() {
    return Object.fromEntries(NAMES.filter((name) => !this.isSecret(name)).map((name) => [name, this.recall(name)]));
  }

  /** @param {string} name */
  #key(name, match = this.view().id) {
    const { you, opponent } = this.view();
    // A shared device changes seats with every code.
    return `${match}:${you && opponent === "local" ? opponent : you}:${name}`;
  }
}
