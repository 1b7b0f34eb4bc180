// A table of four people who came alone: a hand reaches only the game of those very four.

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { CLOCKWISE } from "../../../functions/pages/static/assets/table/state/match.js";
import { Organizer } from "./hall.mjs";
import { OFFLINE, ONLINE, Phone } from "./phone.mjs";

/** Eight people, and a phone at table 1. */
function scene(name, stage, play) {
  test(name, async () => {
    const organizer = new Organizer({ teams: 8, entry: "individual", stages: [{ draw: "rotating", rounds: 3, ...stage }] });
    await play(organizer, await new Phone().open(organizer.card(1)));
  });
}

const seated = (phone) => CLOCKWISE.map((seat) => phone.table.playerAt(seat));

/** The two who sit south change tables, so each side still goes by the same person's id. */
function swapSouths(organizer) {
  const ids = (side) => side.members.map(({ id }) => id);
  const games = organizer.send("GET", "/rounds/1").games.map(({ table, ns, ew }) => ({ table, ns: ids(ns), ew: ids(ew) }));
  [games[0].ns[1], games[1].ns[1]] = [games[1].ns[1], games[0].ns[1]];
  organizer.send("PUT", "/rounds/1/games", { games });
}

scene("each seat has its person's name", {}, async (organizer, phone) => {
  const { ns, ew } = organizer.game();
  deepEqual(seated(phone), [ns.members[0], ew.members[0], ns.members[1], ew.members[1]].map(({ name }) => name));
});

scene("a hand saved offline does not land in a game with one other person in it", {}, async (organizer, phone) => {
  await phone.poll(OFFLINE);
  await phone.play(7);
  swapSouths(organizer);
  await phone.poll(ONLINE);
  const outcome = () => [organizer.sheet(1, 1), organizer.sheet(1, 2), phone.questions];
  deepEqual(outcome(), [[], [], ["wrong_game"]]);
  // By now the page shows the new four.
  await phone.answer("retry");
  deepEqual(outcome(), [[], [], ["wrong_game"]]);
  await phone.answer("remove");
  await phone.play(8);
  deepEqual(organizer.sheet(1, 1), [8]);
});

scene("a stand-in takes the seat, and a hand saved before they came still counts", {}, async (organizer, phone) => {
  await phone.play(6);
  await phone.poll(OFFLINE);
  await phone.play(7);
  const [leaver, before] = [organizer.game().ns.members[1], seated(phone)];
  organizer.send("POST", `/teams/${leaver.id}/rulings`, { kind: "withdraw", reason: "Called home", substitute: "Sam" });
  await phone.poll(ONLINE);
  deepEqual(organizer.sheet(1, 1), [6, 7]);
  deepEqual(seated(phone), [before[0], before[1], "Sam", before[3]]);
});

scene("a table that games are called to follows each four, and an old hand keeps to its own", { tables: 1 }, async (organizer, phone) => {
  const first = phone.table.match;
  await phone.poll(OFFLINE);
  await phone.play(7);
  organizer.send("POST", `/rounds/${first.round}/games/${first.table}/rulings`, { kind: "result", ns: 300, ew: 200, reason: "Paper" });
  await phone.poll(ONLINE);
  await phone.play(8);
  const { round, table, ns } = phone.table.match;
  deepEqual(organizer.sheet(round, table), [8]);
  equal(seated(phone)[2], ns.members[1].name);
  equal(organizer.game(first.round, first.table).held.length, 1);
});
