// The sign-up that this page is for. Reading it needs its token, so no cache can answer, and it is read sparingly.

import { paced } from "../shared/polling.js";

const WHILE_UNSETTLED_MS = paced({ free: 4000, paid: 60_000 });
const WHILE_PLAYING_MS = paced({ free: 10_000, paid: 600_000 });
// At the door, the roster changes with every team that arrives.
const IN_A_RUSH_MS = paced({ free: 1000, paid: 20_000 });

export class Entry {
  /** As the API gives it, once it has been read. */
  signup = null;
  #api;
  #path;
  #readAt = -Infinity;
  #dueAt = -Infinity;
  #writes = 0;

  constructor(api, id) {
    [this.#api, this.#path] = [api, `/signups/${encodeURIComponent(id)}`];
  }

  async look({ events, missed }, isPlaying) {
    if (missed) this.#dueAt = -Infinity;
    else if (events.some(({ type }) => /^(teams?|tournament)\./.test(type))) this.#dueAt = Math.min(this.#dueAt, this.#readAt + IN_A_RUSH_MS);
    if (performance.now() < this.#dueAt) return;
    const writes = this.#writes;
    const read = await this.#api.get(this.#path);
    // A write that was answered meanwhile is the later word.
    if (writes === this.#writes) this.signup = read;
    this.#readAt = performance.now();
    this.#dueAt = this.#readAt + (isPlaying ? WHILE_PLAYING_MS : WHILE_UNSETTLED_MS);
  }

  checkIn() {
    return this.#write("PATCH", { checked_in: true });
  }

  cancel() {
    return this.#write("DELETE");
  }

  async #write(method, body) {
    try {
      this.signup = await this.#api.send(method, this.#path, body);
      this.#writes++;
    } finally {
      this.#dueAt = -Infinity;
    }
  }
}
