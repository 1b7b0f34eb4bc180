// The order of a reveal.

import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";

import { stepsOf } from "../../functions/pages/static/assets/shared/reveal/steps.js";

const ranked = (ranks) => ranks.map((rank, id) => ({ rank, team: { id } }));
const upTo = (count) => ranked(Array.from({ length: count }, (_, place) => place + 1));
const told = (standings) => stepsOf(standings).filter(({ kind }) => kind === "field" || kind === "place");
const ranksTold = (ranks) => told(ranked(ranks)).map(({ places }) => places.map(({ rank }) => rank));

test("places come from last to first, ties together, and a team with no rank not at all", () => {
  deepEqual(ranksTold([1, 2, 2, 4, 5, null]), [[5], [4], [2, 2], [1]]);
});

test("a tie that reaches below tenth place stays whole, with the lower places", () => {
  deepEqual(ranksTold([1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12]).slice(0, 2), [[9, 9, 9, 12], [8]]);
});

test("only the first three places are held in suspense", () => {
  const held = stepsOf(upTo(12)).filter(({ kind }) => kind === "suspense");
  deepEqual(held.map(({ places }) => places[0].rank), [3, 2, 1]);
});

test("the largest field is told whole, with the champions up within three minutes", () => {
  const steps = stepsOf(upTo(2048));
  deepEqual(told(upTo(2048)).reverse().flatMap(({ places }) => places), upTo(2048));
  ok(steps.slice(0, -1).reduce((total, { seconds }) => total + seconds, 0) < 180);
  equal(Math.max(...steps.map(({ places }) => places.length)), 24);
});
