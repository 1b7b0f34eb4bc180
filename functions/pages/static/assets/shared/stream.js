// One connection on which the laptop sends events as they happen. `EventSource` could not carry a token in a header.

import { serverNow } from "./time.js";

// The server sends a heartbeat every 5 seconds. On bad Wi-Fi a connection dies with no error.
const SILENCE_MS = 8000;
const CHECK_MS = 1000;
// Wide enough that a busy server's late heartbeats do not bring it more requests.
const CLOCK_TOLERANCE_MS = 3000;

export class Stream {
  /** From its first message until it closes, every event comes by it. */
  isOpen = false;
  isClosed = false;
  #heardAt = performance.now();
  #closing = new AbortController();
  #listener;

  /** `listener` has `onEvent(event)`, and `onDoubt()` for when the page should read afresh. */
  constructor(api, path, lease, listener) {
    Object.assign(this, { path, token: api.token });
    this.#listener = listener;
    const { signal } = this.#closing;
    const close = () => this.close();
    const isSilent = () => performance.now() - this.#heardAt > SILENCE_MS;
    const checking = setInterval(() => (isSilent() || !lease.renew()) && close(), CHECK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(checking);
      lease.release();
    });
    document.addEventListener("visibilitychange", close, { signal });
    for (const type of ["pagehide", "offline"]) addEventListener(type, close, { signal });
    // However it ends, the page polls, and a poll reports what is wrong.
    this.#read(api, signal).then(close, close);
  }

  close() {
    const { isOpen: wasOpen } = this;
    [this.isOpen, this.isClosed] = [false, true];
    this.#closing.abort();
    if (wasOpen) this.#listener.onDoubt();
  }

  async #read(api, signal) {
    const reply = await api.request("GET", this.path, { headers: { Accept: "text/event-stream" }, signal });
    if (!reply.headers.get("Content-Type")?.startsWith("text/event-stream")) return;
    const [reader, decoder] = [reply.body.getReader(), new TextDecoder()];
    let unfinished = "";
    for (;;) {
      const { done, value } = await reader.read();
      if (done || this.isClosed) return;
      this.#heardAt = performance.now();
      const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
      unfinished = lines.pop();
      for (const line of lines) this.#hear(line);
    }
  }

  #hear(line) {
    if (!this.isOpen) {
      this.isOpen = true;
      this.#listener.onDoubt();
    }
    if (line.startsWith("data:")) this.#listener.onEvent(JSON.parse(line.slice("data:".length)));
    else if (line.startsWith(":")) this.#checkClock(Date.parse(line.slice(1).trim()));
  }

  /** A heartbeat may have been held up on its way, so only the reply to a request sets the clock. */
  #checkClock(sentAt) {
    if (Math.abs(sentAt - serverNow()) > CLOCK_TOLERANCE_MS) this.#listener.onDoubt();
  }
}
