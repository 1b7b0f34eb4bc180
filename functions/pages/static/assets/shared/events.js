// Following a tournament: by a stream of its events where there is one, and by polling otherwise.

import { paced, repeat, sleep, waitForTurn, waitInSteps } from "./polling.js";
import { takeLease } from "./stream-lease.js";
import { Stream } from "./stream.js";
import { onWake } from "./waking.js";

const QUIET_SECONDS = 15;
const SPACING_SECONDS = 0.05;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;

/**
 * Like `poll`, but `look({ events, missed, pushed })` also runs as soon as events come. With no stream, each turn polls the feed.
 * An event is `{ type, data }`. `missed` says that some may have been lost, so that everything should be read.
 * `pushed` says that they came by a stream, and so to every other screen at the same moment.
 *
 * Beside `seconds` and `restSeconds()`, `options` may have:
 * - `quietSeconds()`: the time between looks while a stream is open and brings nothing;
 * - `spacingSeconds`: the least time between a look and one that an event prompts;
 * - `filter()`: the feed's query, such as `{ bids: true }`;
 * - `concerns(event)`: whether an event is worth a look;
 * - `isPaused()`: whether to make no requests for now.
 */
export const followEvents = (api, look, report, options) => new Follower(api, options, true).start(look, report);

/** The same, for a page whose every look reads what it shows. It never polls the feed, which would be a request more. */
export const lookOnEvents = (api, look, report, options) => new Follower(api, options, false).start(look, report);

class Follower {
  #api;
  #options;
  #pollsFeed;
  #stopping = new AbortController();
  #news = { events: [], missed: true };
  #onNews = () => {};
  #cursor = null;
  #stream = null;
  #retryAt = -Infinity;
  #retryMs = FIRST_RETRY_MS;

  constructor(api, options, pollsFeed) {
    [this.#api, this.#options, this.#pollsFeed] = [api, options, pollsFeed];
  }

  start(look, report) {
    // After a gap, reading everything afresh is cheaper than going through what was missed.
    onWake(() => (this.#cursor = null), this.#stopping.signal);
    const stopLooking = repeat(
      () => this.#takeTurn(look),
      report,
      (turn) => this.#wait(turn),
    );
    return () => {
      stopLooking();
      this.#stopping.abort();
      this.#stream?.close();
    };
  }

  async #takeTurn(look) {
    if (this.#options.isPaused?.()) return this.#losePlace();
    try {
      if (this.#pollsFeed && !this.#stream?.isOpen) await this.#pollFeed();
      await look(this.#takeNews());
    } catch (error) {
      this.#losePlace();
      throw error;
    }
    // Only after a look, so that nothing that the page has to send waits for it.
    this.#keepStreaming();
  }

  #takeNews() {
    const news = { ...this.#news, pushed: Boolean(this.#stream?.isOpen) };
    this.#news = { events: [], missed: false };
    return news;
  }

  #losePlace() {
    this.#stream?.close();
    this.#cursor = null;
    this.#takeNews();
  }

  async #pollFeed() {
    const after = this.#cursor;
    // Not `get`, which would keep the reply for every cursor all day.
    const reply = await this.#api.request("GET", this.#pathAfter(after ?? "latest"));
    const { events, cursor, more } = await reply.json();
    if (this.#stream?.isOpen) return;
    this.#cursor = cursor;
    if (after === null) this.#news.missed = true;
    for (const event of events) this.#hear(event);
    if (more) await this.#pollFeed();
  }

  #pathAfter(after) {
    return `/events?${new URLSearchParams({ after, ...this.#options.filter?.() })}`;
  }

  #hear({ type, data }) {
    const event = { type: type.replace("spadeboard.", ""), data };
    if (this.#options.concerns?.(event) === false) return;
    this.#news.events.push(event);
    this.#onNews();
  }

  #doubt() {
    this.#cursor = null;
    this.#news.missed = true;
    this.#onNews();
  }

  /** A stream never resumes from a cursor: the server may have come back from a backup, with another past. */
  #keepStreaming() {
    if (paced({ free: false, paid: true }) || document.hidden || this.#stopping.signal.aborted) return;
    const path = this.#pathAfter("latest");
    if (this.#stream && (this.#stream.path !== path || this.#stream.token !== this.#api.token)) this.#stream.close();
    const now = performance.now();
    if (this.#stream?.isOpen && now >= this.#retryAt) this.#retryMs = FIRST_RETRY_MS;
    if (now < this.#retryAt || (this.#stream && !this.#stream.isClosed)) return;
    const lease = takeLease();
    if (!lease) return;
    // The waits grow while streams are refused or do not last. They differ, to spread a crowd.
    this.#retryAt = now + this.#retryMs * (0.5 + Math.random());
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    const listener = { onEvent: (event) => this.#hear(event), onDoubt: () => this.#doubt() };
    this.#stream = new Stream(this.#api, path, lease, listener);
  }

  #wait(turn) {
    const options = this.#options;
    if (turn.hasFailed || options.isPaused?.()) return waitForTurn(options, turn);
    const quiet = () => options.quietSeconds?.() ?? QUIET_SECONDS;
    const due = this.#stream?.isOpen
      ? waitInSteps(Math.min(options.seconds, quiet()), quiet, turn.signal)
      : waitForTurn(options, turn);
    return this.#stream ? Promise.race([due, this.#waitForNews()]) : due;
  }

  async #waitForNews() {
    const hasNews = this.#news.missed || this.#news.events.length > 0;
    const news = hasNews || new Promise((resume) => (this.#onNews = resume));
    await Promise.all([news, sleep(this.#options.spacingSeconds ?? SPACING_SECONDS)]);
  }
}
