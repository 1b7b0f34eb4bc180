// One thing read from the API, and when to read it again.

import { whole } from "../paging.js";
import { paced } from "../polling.js";

// A silent feed may be a broken one. While events come, they tell of every change.
const REFRESH_IN_SILENCE_MS = 60_000;
const REFRESH_MS = paced({ free: 60_000, paid: 600_000 });
// A public read may be this far behind the event that announced a change.
const LAG_MS = 2000;
// A stream can bring many changes in a second, to hundreds of screens.
const SPACING_MS = 1000;
// A stream tells all the screens at once. Their reads are spread over this long, or hands would wait behind them.
const SPREAD_MS = 1500;

export class Reading {
  #api;
  #path = null;
  #value = null;
  #readAt = -Infinity;
  #heardAt = -Infinity;
  #trustedFrom = -Infinity;
  #refresh;
  #rest;
  #hurryUntil = -Infinity;
  #notBefore = -Infinity;
  #isInCrowd = false;

  /** It is read every `refresh` milliseconds, though nothing says that it has changed. */
  constructor(api, refresh = REFRESH_MS) {
    this.#api = api;
    this.#rest = this.#refresh = refresh;
  }

  /** It has changed. Read it, `rest` milliseconds apart, until a read is late enough to show that. */
  doubt(rest = 0) {
    this.#trustedFrom = performance.now() + LAG_MS;
    if (rest && rest !== this.#rest && this.#isInCrowd) this.#notBefore = performance.now() + SPREAD_MS * Math.random();
    if (rest) this.#rest = rest;
    else this.#hurryUntil = this.#trustedFrom;
  }

  /** Events may have been lost, so the next look reads it. */
  forget() {
    this.doubt();
    this.#readAt = -Infinity;
  }

  /** Whether it has changed, and is soon to be read again. */
  get isHurried() {
    return performance.now() < Math.max(this.#hurryUntil, this.#notBefore) + SPACING_MS;
  }

  /** An event has come, so the feed works. */
  hear(wasPushed) {
    this.#isInCrowd = wasPushed;
    this.#heardAt = performance.now();
  }

  at(path) {
    return this.#keep(path, () => this.#api.get(path));
  }

  /** Null for what does not exist yet, such as a round that is not drawn. `list` may come in pages. */
  ifThere(path, list) {
    const absent = (error) => (error.status === 404 ? null : Promise.reject(error));
    return this.#keep(path, () => whole(this.#api, path, list).catch(absent));
  }

  async #keep(path, read) {
    const now = performance.now();
    const isSilent = now >= Math.max(this.#readAt, this.#heardAt) + REFRESH_IN_SILENCE_MS;
    const isUrgent = this.#readAt < this.#hurryUntil;
    const dueAt = isUrgent ? this.#readAt + SPACING_MS : Math.max(this.#readAt + this.#rest, this.#notBefore);
    if (isSilent || now >= dueAt || path !== this.#path) {
      this.#value = await read();
      this.#path = path;
      this.#readAt = now;
      if (now >= this.#trustedFrom) this.#rest = this.#refresh;
    }
    return this.#value;
  }
}
