// A table that games are called to: a hand reaches its own game, wherever that has gone.

import { deepEqual, equal, notDeepEqual } from "node:assert/strict";
import { test } from "node:test";
import { restSeconds } from "../../../functions/pages/static/assets/table/state/pace.js";
import { Organizer, settle, wait } from "./hall.mjs";
import { OFFLINE, ONLINE, Phone } from "./phone.mjs";

/** Six teams, and a phone at table 1. Gives the organizer, the phone and the game that it shows. */
function scene(name, tables, play) {
  test(name, async () => {
    const organizer = new Organizer({ rules: { seconds: 600 }, stages: [{ draw: "random", rounds: 3, tables }] });
    const phone = await new Phone().open(organizer.card(1));
    await play(organizer, phone, phone.table.match);
  });
}

const tell = (organizer, { round, table }, method, path, body) => organizer.send(method, `/rounds/${round}/games/${table}${path}`, body);
const place = (organizer, match, body) => tell(organizer, match, "PUT", "/place", body);
const rule = (organizer, match) => tell(organizer, match, "POST", "/rulings", { kind: "result", ns: 300, ew: 200, reason: "Paper" });
const sheet = (organizer, { round, table }) => organizer.sheet(round, table);
const held = (organizer, { round, table }) => organizer.game(round, table).held.map(({ ns }) => ns.tricks[0]);

async function playOffline(phone, ...tricks) {
  await phone.poll(OFFLINE);
  for (const each of tricks) await phone.play(each);
}

scene("the page follows the games called to its table, whatever their numbers", 1, async (organizer, phone) => {
  const seen = [];
  for (const tricks of [4, 5, 6, 7]) {
    const { match } = phone.table;
    await phone.play(tricks);
    deepEqual(sheet(organizer, match), [tricks]);
    seen.push(`${match.round}/${match.table}`);
    rule(organizer, match);
    await phone.poll();
  }
  equal(new Set(seen).size, 4);
});

scene("an offline page keeps its game, and the next game gets none of its hands", 2, async (organizer, phone, first) => {
  await playOffline(phone, 8);
  rule(organizer, first);
  await phone.poll();
  deepEqual(phone.table.match, first);
  await phone.play(7);
  await phone.poll(ONLINE);
  const second = phone.table.match;
  notDeepEqual(second, first);
  await phone.play(6);
  deepEqual([held(organizer, first), sheet(organizer, second), held(organizer, second)], [[8, 7], [6], []]);
});

scene("hands for a game that has moved are held, and are not sent again and again", 4, async (organizer, phone, match) => {
  await playOffline(phone, 8, 7);
  place(organizer, match, { at_table: 4 });
  await phone.poll(ONLINE);
  deepEqual([phone.table.game, phone.table.departed.at_table, phone.scorer.draft], [null, 4, null]);
  const methods = new Set();
  await phone.poll((method) => methods.add(method) && "answered");
  deepEqual([[...methods], phone.states, held(organizer, match)], [["GET"], ["held", "held"], [8, 7]]);
});

scene("a phone that follows its game to another table has its hands counted there", 4, async (organizer, phone, match) => {
  await phone.play(9);
  await playOffline(phone, 8, 7);
  place(organizer, match, { at_table: 4 });
  phone.network = ONLINE;
  await phone.open(organizer.card(4));
  await phone.play(9);
  deepEqual([sheet(organizer, match), held(organizer, match), phone.states], [[9, 8, 7, 9], [], []]);
});

scene("hands for a game that was sent back count once it is called here again", 2, async (organizer, phone, match) => {
  await playOffline(phone, 8);
  place(organizer, match, { at_table: null, held: true });
  await phone.poll(ONLINE);
  const other = phone.table.match;
  deepEqual([held(organizer, match), sheet(organizer, other)], [[8], []]);
  place(organizer, match, { at_table: null });
  organizer.send("PATCH", "/tables/2", { closed: true });
  place(organizer, other, { at_table: null, held: true });
  await phone.poll();
  deepEqual(phone.table.match, match);
  await phone.poll();
  deepEqual([sheet(organizer, match), held(organizer, match), phone.states], [[8], [], []]);
});

scene("a hand half entered is set aside for its own game, not carried into the next", 2, async (organizer, phone, first) => {
  await phone.bid();
  phone.take(8);
  rule(organizer, first);
  await phone.poll();
  deepEqual([phone.questions, phone.asked[0].match, phone.scorer.draft.isTouched], [["unsaved"], first, false]);
});

scene("a table listens for its call, and rests in play or when it is closed", 2, async (organizer, phone, match) => {
  const rest = async () => restSeconds((await phone.poll()).table, false);
  equal(await rest(), 0);
  await phone.play(8);
  equal(await rest(), 15);
  organizer.soundBuzzer();
  await phone.table.say(match, "POST", "/finish");
  equal(await rest(), 0);
  organizer.send("PATCH", "/tables/1", { closed: true });
  settle();
  wait(60);
  settle();
  deepEqual([await rest(), phone.table.game.freed], [15, true]);
});

test("a game that an older release stored can still be scored offline", async () => {
  const organizer = new Organizer();
  const phone = await new Phone().open(organizer.card(1));
  const name = `spadeboard-table:${organizer.id}:1:known`;
  const isNew = (key) => ["at_table", "starts_at", "freed", "called", "closed"].includes(key);
  phone.localStorage[name] = JSON.stringify(phone.table.known, (key, value) => (isNew(key) ? undefined : value));
  phone.network = OFFLINE;
  await phone.open();
  await phone.play(8);
  await phone.poll(ONLINE);
  deepEqual(organizer.sheet(), [8]);
});
