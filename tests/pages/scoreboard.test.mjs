// How seldom a scoreboard reads where requests are paid for.

import { deepEqual, equal } from "node:assert/strict";
import { beforeEach, test } from "node:test";

// The modules choose their pace as they load.
globalThis.location = { protocol: "https:" };
const { Feed } = await import("../../functions/pages/static/assets/shared/following/feed.js");
const { Pace } = await import("../../functions/pages/static/assets/scoreboard/pace.js");

let now;
Date.now = performance.now = () => now * 1000;
beforeEach(() => (now = 0));

const IN_PLAY = { round: { status: "playing" }, next: {} };
const IN_A_BREAK = { round: { status: "closed", break_ends_at: new Date(100_000).toISOString() }, next: {} };
const restOf = (isWall, state) => new Pace({ isWall, state }).restSeconds();

test("a phone rests, and a projector that shows scores does not", () => {
  equal(restOf(false, IN_PLAY), 12);
  equal(restOf(true, IN_PLAY), 0);
  equal(restOf(true, { ...IN_A_BREAK, next: null }), 0);
});

test("a projector rests on the seating until the break is nearly over", () => {
  now = 69;
  equal(restOf(true, IN_A_BREAK), 12);
  now = 70;
  equal(restOf(true, IN_A_BREAK), 0);
});

test("a phone does not rest when its team is soon to be called", () => {
  const game = (ns, ew, minutes) => ({ ns: { team: { id: ns } }, ew: { team: { id: ew } }, expected_at: new Date(minutes * 60_000).toISOString() });
  const state = { queue: { state: "calling", free_teams: [], waiting: [game(1, 2, 8), game(3, 4, 25), game(2, 3, 50)] } };
  const rests = [1, 2, 3, 5, null].map((mine) => new Pace({ isWall: false, mine, state }).restSeconds());
  deepEqual(rests, [0, 0, 12, 12, 12]);
});

function secondsUntilOverdue(state) {
  const [pace, began] = [new Pace({ isWall: true, state }), now];
  pace.noteLook();
  while (!pace.isOverdue) now++;
  return now - began;
}

test("a rest is not taken for an outage, even as the break ends", () => {
  equal(secondsUntilOverdue(IN_PLAY), 10);
  now = 59;
  equal(secondsUntilOverdue(IN_A_BREAK), 22);
});

/** The seconds at which the standings are read, by a feed that is polled every 4 and hears `eventsAt(second)`. */
async function standingsRead(until, eventsAt) {
  const times = [];
  const feed = new Feed({
    async get(path) {
      if (path === "/standings") times.push(now);
      return { stages: [{}] };
    },
  });
  for (; now < until; now += 4) await feed.look({ events: eventsAt(now), missed: now === 0 });
  return times;
}

const WARNING = { type: "round.warning", data: {} };

test("while events come, what they leave unchanged is read every ten minutes", async () => {
  deepEqual(await standingsRead(700, () => [WARNING]), [0, 4, 604]);
});

test("once the feed falls silent, it is read every minute", async () => {
  deepEqual(await standingsRead(250, (second) => (second <= 100 ? [WARNING] : [])), [0, 4, 160, 220]);
});

/** For each of 50 screens, the seconds from hearing that a game has ended until it reads the standings. */
async function waitsAfterAGameEnds(pushed) {
  const ended = { type: "game.finished", data: { round: 1, table: 1, version: 9 } };
  const waits = [];
  for (let screen = 0; screen < 50; screen++) {
    let readAt;
    Math.random = () => screen / 50;
    const feed = new Feed({
      async get(path) {
        if (path === "/standings") readAt = now;
        return { stages: [{}], open_rounds: [1] };
      },
    });
    for (now of [0, 4]) await feed.look({ events: [], missed: now === 0 });
    for (now = 20; readAt < 20; now += 0.5) await feed.look({ events: now === 20 ? [ended] : [], pushed });
    waits.push(readAt - 20);
  }
  return [...new Set(waits)];
}

test("screens that a stream tells of a game's end do not all read the standings at once", async () => {
  deepEqual(await waitsAfterAGameEnds(true), [0, 0.5, 1, 1.5]);
  deepEqual(await waitsAfterAGameEnds(false), [0]);
});
