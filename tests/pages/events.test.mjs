// How a page follows events, against a server whose streams a test can feed, end or leave silent.

import { deepEqual, equal, ok } from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Api } from "../../functions/pages/static/assets/shared/api.js";
import { followEvents, lookOnEvents } from "../../functions/pages/static/assets/shared/events.js";

const HAND = { type: "spadeboard.hand.recorded", data: { team: "Äces ♠" } };
const message = (event) => `id: 1\ndata: ${JSON.stringify(event)}\n\n`;

class Server {
  feed = [];
  streams = [];
  hasStreams = true;
  isSilent = false;
  asked = { streams: 0, polls: 0 };

  async fetch(url, { headers, signal }) {
    const query = new URL(url).searchParams;
    const wantsStream = headers.Accept === "text/event-stream";
    this.asked[wantsStream ? "streams" : "polls"]++;
    if (wantsStream && this.hasStreams) return this.#stream(query, headers, signal);
    const after = query.get("after") === "latest" ? this.feed.length : Number(query.get("after"));
    if (after > this.feed.length) return Response.json({ code: "invalid_cursor", detail: "No such cursor." }, { status: 422 });
    return Response.json({ events: this.feed.slice(after), cursor: String(this.feed.length), more: false });
  }

  #stream(query, headers, signal) {
    const start = (line) => {
      const stream = { query, headers, line, write: (text) => line.enqueue(Buffer.from(text)) };
      this.streams.push(stream);
      signal.addEventListener("abort", () => {
        this.streams = this.streams.filter((each) => each !== stream);
        line.error(signal.reason);
      });
      stream.write("id: 0\n\n");
    };
    return new Response(new ReadableStream({ start }), { headers: { "Content-Type": "text/event-stream" } });
  }

  send(text) {
    if (!this.isSilent) for (const stream of this.streams) stream.write(text);
  }

  announce(event) {
    this.feed.push(event);
    this.send(message(event));
  }

  restart() {
    for (const { line } of this.streams.splice(0)) line.close();
  }
}

let server, stops, clockError;

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"], now: 1_000_000 });
  mock.method(Math, "random", ((count) => () => 0.5 + count++ / 1e6)(0));
  performance.now = Date.now;
  [server, stops, clockError] = [new Server(), [], 0];
  const kept = new Map();
  Object.assign(globalThis, {
    fetch: (...request) => server.fetch(...request),
    location: { protocol: "http:" },
    document: new EventTarget(),
    addEventListener() {},
    localStorage: { getItem: (key) => kept.get(key), setItem: (key, text) => kept.set(key, text), removeItem: (key) => kept.delete(key) },
  });
});

afterEach(() => {
  for (const stop of stops) stop();
  mock.reset();
});

async function pass(seconds) {
  for (let tenths = 0; tenths < 10 * seconds; tenths++) {
    await new Promise(setImmediate);
    mock.timers.tick(100);
    if (Date.now() % 5000 === 0) server.send(`: ${new Date(Date.now() + clockError).toISOString()}\n\n`);
  }
  await new Promise(setImmediate);
}

/** A page that has been open for a second. `looks` has what each later look was given. */
async function open(follow = followEvents, options = {}) {
  const page = { api: new Api("v1/tournaments/t"), looks: [], errors: [] };
  const look = async ({ events, missed }) => page.looks.push(missed ? "missed" : events.map(({ data }) => data.team).join());
  page.stop = follow(page.api, look, (error) => error && page.errors.push(error.code), { seconds: 2, restSeconds: () => 0, ...options });
  stops.push(page.stop);
  await pass(1);
  page.looks.length = 0;
  return page;
}

function setHidden(hidden) {
  document.hidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}

test("an event on a stream prompts a look with no request", async () => {
  const page = await open();
  server.announce(HAND);
  await pass(0.1);
  deepEqual([page.looks, server.asked], [["Äces ♠"], { streams: 1, polls: 1 }]);
});

test("an event that comes a byte at a time is whole", async () => {
  const page = await open();
  for (const byte of Buffer.from(message(HAND))) server.send([byte]);
  await pass(0.1);
  deepEqual(page.looks, ["Äces ♠"]);
});

test("while a stream is quiet, a page looks every 15 seconds or so and never polls the feed", async () => {
  const page = await open();
  await pass(60);
  deepEqual([page.looks, server.asked], [["", "", ""], { streams: 1, polls: 1 }]);
});

test("a quiet spell ends at the next turn once the page has business", async () => {
  let quiet = 15;
  const page = await open(lookOnEvents, { quietSeconds: () => quiet });
  await pass(4);
  quiet = 2;
  await pass(2);
  deepEqual(page.looks, [""]);
});

test("events in a rush share looks, and those of no concern prompt none", async () => {
  const page = await open(lookOnEvents, { spacingSeconds: 0.5, concerns: ({ data }) => data.team !== "other" });
  for (const team of ["other", "a", "b", "other", "c"]) {
    server.announce({ ...HAND, data: { team } });
    await pass(0.1);
  }
  await pass(2);
  deepEqual(page.looks, ["a", "b,c"]);
});

test("a stream that falls silent is given up, and the page reads what it missed", async () => {
  const page = await open();
  server.isSilent = true;
  server.announce(HAND);
  await pass(9);
  deepEqual([page.looks[0], server.asked.streams, server.streams.length], ["missed", 2, 1]);
});

test("after a restart the page reads afresh, and asks for no cursor from before", async () => {
  const page = await open();
  server.announce(HAND);
  await pass(3);
  server.feed = [];
  server.restart();
  await pass(1);
  server.announce(HAND);
  await pass(0.1);
  deepEqual([page.looks, page.errors], [["Äces ♠", "missed", "missed", "Äces ♠"], []]);
});

test("a poll whose cursor a restored backup never gave starts again", async () => {
  server.hasStreams = false;
  server.announce(HAND);
  const page = await open();
  server.feed = [];
  await pass(4);
  server.announce(HAND);
  await pass(2);
  deepEqual([page.looks, page.errors], [["missed", "Äces ♠"], ["invalid_cursor"]]);
});

test("a page that is refused a stream polls, and asks for one less and less often", async () => {
  server.hasStreams = false;
  await open();
  await pass(120);
  deepEqual(server.asked, { streams: 6, polls: 61 });
  server.hasStreams = true;
  await pass(60);
  equal(server.streams.length, 1);
});

test("over https no stream is asked for, and only a page that needs the feed polls it", async () => {
  location.protocol = "https:";
  const table = await open(lookOnEvents);
  await pass(10);
  deepEqual([table.looks.length, server.asked], [5, { streams: 0, polls: 0 }]);
  await open(followEvents);
  await pass(10);
  deepEqual(server.asked, { streams: 0, polls: 6 });
});

test("a browser's tabs hold three streams, the rest poll, and a freed stream is taken up", async () => {
  const pages = [];
  while (pages.length < 7) pages.push(await open());
  server.announce(HAND);
  await pass(2);
  deepEqual([server.streams.length, pages.every(({ looks }) => looks.includes("Äces ♠"))], [3, true]);
  pages[0].stop();
  await pass(3);
  deepEqual([server.streams.length, server.asked.streams], [3, 4]);
});

test("a tab whose lease another has taken closes its stream", async () => {
  await open();
  for (const number of [1, 2, 3]) localStorage.setItem(`spadeboard-stream-${number}`, `another ${Date.now()}`);
  await pass(3);
  equal(server.streams.length, 0);
  // The other tab has crashed.
  await pass(5);
  equal(server.streams.length, 1);
});

test("with no storage to count the streams in, a page polls", async () => {
  localStorage = null;
  await open();
  await pass(4);
  deepEqual(server.asked, { streams: 0, polls: 3 });
});

test("a hidden tab has no stream, and polls unless it is paused", async () => {
  const [pocket, paused] = [await open(), await open(followEvents, { isPaused: () => document.hidden })];
  await pass(3);
  setHidden(true);
  await pass(1);
  server.announce(HAND);
  await pass(2);
  deepEqual([server.streams.length, pocket.looks, paused.looks], [0, ["missed", "Äces ♠"], []]);
  setHidden(false);
  await pass(1);
  deepEqual([server.streams.length, paused.looks[0]], [2, "missed"]);
});

test("a heartbeat with another time prompts a look, whose reply can set the clock", async () => {
  const page = await open(lookOnEvents);
  clockError = 60_000;
  await pass(5);
  deepEqual(page.looks, ["missed"]);
});

test("a new token or filter gets a new stream", async () => {
  let bids = false;
  const page = await open(lookOnEvents, { quietSeconds: () => 2, filter: () => ({ bids }) });
  const streams = () => server.streams.map(({ query, headers }) => [query.get("bids"), headers.Authorization]);
  bids = true;
  await pass(5);
  deepEqual(streams(), [["true", undefined]]);
  page.api.token = "new";
  await pass(10);
  deepEqual(streams(), [["true", "Bearer new"]]);
  ok(page.looks.includes("missed"));
});
