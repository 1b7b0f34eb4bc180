// No hand is doubled or dropped. A hand is named by north–south's tricks.

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { Organizer, wait } from "./hall.mjs";
import { OFFLINE, ONLINE, WRITES_UNANSWERED, twoPhones } from "./phone.mjs";

function atTable(name, scene) {
  test(name, async () => {
    const organizer = new Organizer();
    await scene(organizer, ...(await twoPhones(organizer)));
  });
}

for (const [choice, sheet] of Object.entries({ keepAsSame: [8], keepAsNew: [8, 8] })) {
  atTable(`a hand that another phone just saved is a question: ${choice}`, async (organizer, a, b) => {
    await a.play(8);
    wait(3);
    await b.poll();
    await b.play(8);
    deepEqual([b.questions, organizer.sheet()], [["duplicate"], [8]]);
    await b.answer(choice);
    deepEqual([b.states, organizer.sheet(), organizer.game().current_hand], [[], sheet, null]);
  });
}

atTable("the same hand with other figures becomes a disagreement", async (organizer, a, b) => {
  await a.play(8);
  await b.poll();
  await b.play(7);
  await b.answer("keepAsSame");
  deepEqual(b.questions, ["conflict"]);
  await b.answer("overrule");
  deepEqual(organizer.sheet(), [7]);
});

atTable("one phone's equal hands, and another's later hand, raise no question", async (organizer, a, b) => {
  await a.play(8);
  await a.play(8);
  wait(180);
  await b.poll();
  await b.play(7);
  deepEqual(organizer.sheet(), [8, 8, 7]);
});

atTable("bids already tapped outlast another phone's hand", async (organizer, a, b) => {
  await b.bid();
  await a.play(8);
  await b.poll();
  deepEqual([b.scorer.overtakenBy.number, b.scorer.draft.number, b.scorer.draft.ns.bids], [1, 1, [5]]);
  b.scorer.keepAsNew();
  b.take(8);
  await b.scorer.save();
  deepEqual(organizer.sheet(), [8, 8]);
});

atTable("any table's page sends all that the device holds", async (organizer, a) => {
  a.network = OFFLINE;
  for (const tricks of [6, 7, 8]) await a.play(tricks);
  organizer.nextRound();
  a.network = ONLINE;
  await a.open(organizer.card(3));
  deepEqual([organizer.game().held.length, a.states], [3, ["held", "held", "held"]]);
  organizer.send("POST", "/rounds/1/games/1/held", { reason: "Played in time" });
  await a.poll();
  deepEqual([organizer.sheet(), a.states], [[6, 7, 8], []]);
});

atTable("a replaced card holds up only its own table", async (organizer, a) => {
  a.network = OFFLINE;
  await a.play(6);
  organizer.send("POST", "/tables/1/token");
  a.network = ONLINE;
  await a.open(organizer.card(2));
  await a.play(7);
  deepEqual([a.table.fault, a.outbox.failures[0].error.status, a.states], [null, 401, ["sent"]]);
  deepEqual(organizer.sheet(1, 2), [7]);
});

atTable("keeping both hands asks about a later one that both phones have", async (organizer, a, b) => {
  b.network = OFFLINE;
  for (const tricks of [6, 9]) await a.play(tricks);
  wait(100);
  for (const tricks of [7, 9, 5]) await b.play(tricks);
  await b.poll(ONLINE);
  await b.answer("keepAsNew");
  deepEqual(b.questions, ["duplicate"]);
  await b.answer("keepAsSame");
  deepEqual([organizer.sheet(), b.states], [[6, 9, 7, 5], []]);
});

atTable("figures that another phone has since mended are a disagreement", async (organizer, a, b) => {
  b.network = OFFLINE;
  await a.play(8);
  await a.fix(6);
  await b.play(8);
  await b.poll(ONLINE);
  deepEqual([b.questions, b.asked[0].question.other.ns.tricks], [["conflict"], [6]]);
});

atTable("a hand whose reply was lost is removed from the server too", async (organizer, a) => {
  a.network = WRITES_UNANSWERED;
  await a.play(8);
  await a.removeLast();
  deepEqual([organizer.sheet(), a.states], [[8], ["removing"]]);
  await a.poll(ONLINE);
  deepEqual([organizer.sheet(), a.questions], [[], []]);
});

atTable("a removed hand that arrives late is removed again", async (organizer, a) => {
  a.network = () => "late";
  await a.play(8);
  a.network = ONLINE;
  await a.removeLast();
  a.late.pop()();
  deepEqual(organizer.sheet(), [8]);
  await a.poll();
  deepEqual(organizer.sheet(), []);
});

atTable("a hand that can no longer be removed says so, until it is struck", async (organizer, a, b) => {
  a.network = WRITES_UNANSWERED;
  await a.play(8);
  await a.removeLast();
  wait(180);
  await b.poll();
  await b.play(7);
  await a.poll(ONLINE);
  deepEqual(a.questions, ["not_removed"]);
  organizer.send("DELETE", "/rounds/1/games/1/hands/1?reason=Never%20played");
  await a.poll();
  deepEqual([a.states, organizer.sheet()], [[], [7]]);
});

atTable("a hand whose reply was lost can be fixed", async (organizer, a) => {
  a.network = WRITES_UNANSWERED;
  await a.play(8);
  await a.fix(7);
  await a.poll(ONLINE);
  deepEqual([organizer.sheet(), a.states], [[7], []]);
});

for (const isFirst of [true, false]) {
  atTable(`a hand that two phones entered is not taken back by one: ${isFirst}`, async (organizer, a, b) => {
    a.network = WRITES_UNANSWERED;
    for (const phone of isFirst ? [a, b] : [b, a]) await phone.play(8);
    await a.removeLast();
    await a.poll(ONLINE);
    deepEqual([organizer.sheet(), a.questions], [[8], ["not_removed"]]);
  });
}

atTable("giving way on one hand does not double the next", async (organizer, a, b) => {
  b.network = OFFLINE;
  for (const tricks of [7, 8]) await b.play(tricks);
  wait(100);
  await a.play(8);
  await b.poll(ONLINE);
  await b.answer("remove");
  deepEqual(b.questions, ["duplicate"]);
  await b.answer("keepAsSame");
  deepEqual([organizer.sheet(), b.states], [[8], []]);
});

atTable("a hand whose number is taken is compared with that hand alone", async (organizer, a, b) => {
  await a.play(8);
  await b.poll();
  b.network = OFFLINE;
  for (const phone of [a, b]) await phone.play(7);
  await b.poll(ONLINE);
  deepEqual([organizer.sheet(), b.states], [[8, 7], []]);
});

atTable("a hand like an earlier one on the sheet raises no question", async (organizer, a, b) => {
  for (const tricks of [8, 7]) await a.play(tricks);
  wait(100);
  await b.poll();
  await b.play(8);
  deepEqual(organizer.sheet(), [8, 7, 8]);
});

atTable("after a reopening, both phones' held hands can be kept", async (organizer, a, b) => {
  await a.play(8);
  await b.poll();
  a.network = b.network = OFFLINE;
  wait(100);
  await a.play(7);
  for (const tricks of [6, 5]) await b.play(tricks);
  organizer.send("POST", "/rounds/1/games/1/finish", {});
  for (const phone of [a, b]) await phone.poll(ONLINE);
  organizer.send("DELETE", "/rounds/1/games/1/finish?record_held=true");
  for (const phone of [a, b]) await phone.poll();
  await b.answer("keepAsNew");
  deepEqual([organizer.sheet(), organizer.game().held, b.states], [[8, 7, 6, 5], [], []]);
});

atTable("a mended hand that the organizer removed can go as the next hand", async (organizer, a) => {
  a.network = WRITES_UNANSWERED;
  await a.play(8);
  a.network = OFFLINE;
  await a.fix(7);
  await a.play(6);
  organizer.send("DELETE", "/rounds/1/games/1/hands/1?reason=Misdeal");
  await a.poll(ONLINE);
  deepEqual(a.questions, ["off_sheet"]);
  await a.answer("keepAsNew");
  deepEqual([organizer.sheet(), a.states], [[7, 6], []]);
});

atTable("a removed hand's bids do not come back", async (organizer, a) => {
  await a.bid();
  a.take(8);
  a.network = OFFLINE;
  await a.scorer.save();
  await a.removeLast();
  equal(a.scorer.draft.step, "bids");
  await a.poll(ONLINE);
  await a.open();
  deepEqual([a.scorer.draft.number, a.scorer.draft.step], [1, "bids"]);
});

atTable("an earlier hand is not offered for fixing", async (organizer, a) => {
  for (const tricks of [6, 7, 8]) await a.play(tricks);
  await a.removeLast();
  deepEqual([organizer.sheet(), a.table.fixable], [[6, 7], undefined]);
});

atTable("an earlier hand goes to the director, and holds up no later one", async (organizer, a, b) => {
  b.network = OFFLINE;
  for (const tricks of [6, 9]) await a.play(tricks);
  for (const tricks of [7, 9, 5]) await b.play(tricks);
  await b.poll(ONLINE);
  equal(b.asked[0].question.mayChange, false);
  await b.answer("overrule");
  deepEqual([b.questions, organizer.sheet()], [["director"], [6, 9, 5]]);
  organizer.send("PUT", "/rounds/1/games/1/hands/1", { ...b.asked[0].hand, reason: "Both teams agree" });
  await b.poll();
  deepEqual(b.states, []);
});

atTable(
  "what the first release stored is sent once, for each table whose card is known",
  async (organizer, a) => {
    const store = (table, key, order, tricks, more) => {
      const { ns, ew } = organizer.game(1, table);
      const side = (taken) => ({ bids: [5], blind: [false], tricks: [taken] });
      const hand = { number: order, ns: side(tricks), ew: side(13 - tricks) };
      const match = { round: 1, table, ns: ns.team, ew: ew.team };
      const entry = { key, order, match, style: {}, hand, replaces: [], trouble: null, ...more };
      a.localStorage.setItem(`spadeboard-table:${organizer.id}:${table}:entry:${key}`, JSON.stringify(entry));
      return hand;
    };
    organizer.send("POST", "/rounds/1/games/1/hands", store(1, "1-1", 1, 8));
    store(1, "1-2", 2, 7, { trouble: { code: "hand_out_of_order" } });
    store(2, "2-1", 1, 6);
    await a.open();
    deepEqual([organizer.sheet(), a.outbox.failures[0].error.status], [[8, 7], 401]);
    await a.open(organizer.card(2));
    deepEqual([organizer.sheet(1, 2), a.states], [[6], []]);
  },
);

test("a hand that is held keeps its number from the one being entered", async () => {
  const organizer = new Organizer();
  const [phone] = await twoPhones(organizer);
  await phone.poll(OFFLINE);
  await phone.play(8);
  await phone.bid();
  phone.take(7);
  organizer.nextRound();
  // The first hand is held before the phone has heard that its game is over.
  await phone.poll((method) => (method === "GET" ? "lost" : "answered"));
  deepEqual([phone.states, phone.scorer.draft.number], [["held"], 2]);
});
