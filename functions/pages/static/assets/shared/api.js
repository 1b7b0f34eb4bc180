// Talking to the API over a bad network.

import { setServerTime } from "./time.js";
import { onWake } from "./waking.js";

const SITE = new URL("../../", import.meta.url);
const PATIENCE_MS = 8000;
const FIRST_READ_TRIES = 5;

/** The server said no. `problem` has its `code`, its `detail` and any other facts. */
export class Refused extends Error {
  constructor(status, problem) {
    super(problem.detail);
    Object.assign(this, { status, code: problem.code, problem });
  }
}

/** No answer, or none that settles anything. A write may or may not have happened. */
export class Unreachable extends Error {
  constructor(words = "The server cannot be reached.") {
    super(words);
  }
}

/** A gateway turned the request away, as it does while Lambda is at its limit. */
class Throttled extends Unreachable {}

/** `crypto.randomUUID` needs https, which a hall's network does not have. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const siteUrl = (path) => new URL(path, SITE).href;

/** A link that no other device can open. */
export const isOnlyHere = (url) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

export class Api {
  #known = new Map();
  /** Writes that may or may not have happened, each { method, path, content, key }. */
  #unsettled = new Set();

  /** `prefix` is put before every path, as in "v1/tournaments/ID". */
  constructor(prefix, token) {
    Object.assign(this, { prefix, token });
  }

  /** Gives the very same object as last time if nothing has changed. */
  async get(path = "", { patience } = {}) {
    const known = this.#known.get(path);
    const read = () => this.request("GET", path, { headers: known && { "If-None-Match": known.etag }, patience });
    const reply = await (known ? read() : despiteThrottling(read));
    if (reply.status !== 304) this.#known.set(path, { etag: reply.headers.get("ETag"), value: await json(reply) });
    return this.#known.get(path).value;
  }

  /** A write keeps its key until it is answered, so it happens once. `body` is for JSON, or a Blob. */
  async send(method, path = "", body, { key, ...options } = {}) {
    const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
    if (key) return this.#deliver({ method, path, content, key }, options);
    const isSame = (each) => each.method === method && each.path === path && each.content === content;
    const write = [...this.#unsettled].find(isSame) ?? { method, path, content, key: newKey() };
    this.#unsettled.delete(write);
    return this.#deliver(write, options).catch((error) => {
      if (!(error instanceof Refused)) this.#unsettled.add(write);
      throw error;
    });
  }

  async #deliver({ method, path, content, key }, { tries = 3, headers, patience }) {
    for (let attempt = 1; ; attempt++) {
      try {
        const options = { body: content, headers: { "Idempotency-Key": key, ...headers }, patience };
        return await json(await this.request(method, path, options));
      } catch (error) {
        if (error instanceof Refused || attempt >= tries) throw error;
        await new Promise((resume) => setTimeout(resume, 500 * attempt));
      }
    }
  }

  /** One try, until `signal` aborts or else for `patience`. Gives the `Response`, or throws `Refused` or `Unreachable`. */
  async request(method, path, { body, headers, patience = PATIENCE_MS, signal = abortAfter(patience) } = {}) {
    const authorization = this.token && { Authorization: `Bearer ${this.token}` };
    // AWS's gateway keeps only the UTF-8 of a file that is labelled as text.
    const type = body instanceof Blob && { "Content-Type": "application/octet-stream" };
    // A reply from the browser's own cache could have an old Server-Time.
    const options = { method, body, cache: "no-store", signal };
    options.headers = { ...authorization, ...type, ...headers };
    const asked = performance.now();
    const reply = await fetch(siteUrl(this.prefix + path), options).catch(unreachable);
    setServerTime(reply.headers, performance.now() - asked);
    if (reply.ok || reply.status === 304) return reply;
    // A gateway's 429, or a Wi-Fi portal's page, is no answer of ours.
    const problem = await reply.json().catch(() => null);
    if (!problem?.code && [429, 500, 503].includes(reply.status)) throw new Throttled();
    if (problem?.code && reply.status < 500) throw new Refused(reply.status, problem);
    throw new Unreachable(problem?.code === "data_damaged" ? problem.detail : undefined);
  }
}

function abortAfter(ms) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), ms);
  // That timer stands still while a phone sleeps.
  const deadline = Date.now() + ms;
  onWake(() => Date.now() > deadline && giveUp.abort(), giveUp.signal);
  return giveUp.signal;
}

/** For a first read, since the page has nothing to show until it comes. The waits differ, to spread a crowd. */
async function despiteThrottling(read) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof Throttled) || attempt === FIRST_READ_TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, 400 * attempt * (0.5 + Math.random())));
    }
  }
}

const json = (reply) => reply.json().catch(unreachable);

function unreachable() {
  throw new Unreachable();
}
