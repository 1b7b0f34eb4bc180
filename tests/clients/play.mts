// A whole tournament, with the types that openapi-typescript generates: `node play.mjs URL`.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./spadeboard.js";

type Schemas = components["schemas"];

const ACES = 1;
const T = "/v1/tournaments/{tournament}";

const clientWith = (token?: string) =>
  createClient<paths>({ baseUrl: process.argv[2], headers: token ? { Authorization: `Bearer ${token}` } : {} });

async function ok<Data>(request: Promise<{ data?: Data; error?: unknown }>): Promise<Data> {
  const { data, error } = await request;
  assert(data !== undefined, JSON.stringify(error));
  return data;
}

const admin = clientWith(process.env.SPADEBOARD_ADMIN_KEY);
await ok(admin.POST("/v1/tournaments", { body: { name: "A name is enough" } }));
const made = await ok(
  admin.POST("/v1/tournaments", {
    body: { name: "Spring Open", preset: "classic", rules: { target: 300 }, stages: [{ draw: "round_robin" }] },
  }),
);
assert.deepEqual([made.rules.target, made.rules.seconds], [300, null]);

const organizer = clientWith(made.organizer_token);
const tournament = made.id;
const params = { path: { tournament } };
const settings = { rules: { penalties: { renege: [{ points: 30 }] } }, standings: { win_bonus: 50 } };
await ok(organizer.PATCH(T, { params, body: settings }));
const teams = ["Aces", "Kings", "Queens", "Jacks"].map((name) => ({ name }));
await ok(organizer.POST(`${T}/teams`, { params, body: { teams } }));
await ok(organizer.POST(`${T}/draw`, { params, body: { seed: "spring" } }));
const { tables } = await ok(organizer.GET(`${T}/tables`, { params }));

/** One hand at each table, which the Aces win wherever they sit. */
async function playRound(round: number) {
  const [won, lost] = [{ bids: [4, 3], tricks: [5, 3] }, { bids: [6], tricks: [5] }];
  const ofRound = { path: { tournament, round } };
  const { games } = await ok(organizer.POST(`${T}/rounds/{round}/start`, { params: ofRound }));
  for (const { table, ew } of games) {
    const tablet = clientWith(tables[table - 1].token);
    const params = { path: { tournament, round, table } };
    const loser = ew.team.id === ACES ? "ns" : "ew";
    const sides = loser === "ns" ? { ns: lost, ew: won } : { ns: won, ew: lost };
    const post = (number: number) =>
      tablet.POST(`${T}/rounds/{round}/games/{table}/hands`, { params, body: { number, ...sides } });
    assert.equal((await post(2)).error?.code, "hand_out_of_order");
    await ok(post(1));
    const body = { kind: "penalty", side: loser, offence: "renege", reason: "Trumped a heart" } as const;
    await ok(organizer.POST(`${T}/rounds/{round}/games/{table}/rulings`, { params, body }));
  }
  await ok(organizer.POST(`${T}/rounds/{round}/close`, { params: ofRound, body: { force: true } }));
}

/** From the public feed, until it has told of six games. */
async function finalMargins() {
  const margins: number[] = [];
  for (let after = ""; margins.length < 6; await sleep(200)) {
    const feed = await ok(clientWith().GET(`${T}/events`, { params: { ...params, query: { after } } }));
    for (const event of feed.events) {
      if (event.type !== "spadeboard.game.finished") continue;
      const [ns, ew] = [event.data.ns.score, event.data.ew.score];
      assert(ns !== null && ew !== null, "No round is hidden.");
      margins.push(Math.abs(ns - ew));
    }
    after = feed.cursor;
  }
  return margins;
}

for (const round of [1, 2, 3]) await playRound(round);
assert.deepEqual(await finalMargins(), Array(6).fill(71 + 90));

// This route can also answer in CSV, which is a string.
const standings = await ok(organizer.GET(`${T}/standings`, { params }));
assert(typeof standings !== "string" && standings.final);
console.log(`${standings.winners[0].name} win with ${standings.standings[0].points} points.`);

// Mistakes that the types must catch.
// @ts-expect-error A side must bid.
const unbid: Schemas["PostedSide"] = { tricks: [7] };
// @ts-expect-error An offence has a ladder, not a figure.
const flat: Schemas["Rules"] = { penalties: { renege: 30 } };
// @ts-expect-error A round's event has no table.
const tableOf = (event: Schemas["EventView"]) => event.type === "spadeboard.round.closed" && event.data.table;
