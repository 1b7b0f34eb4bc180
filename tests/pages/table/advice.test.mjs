// What a table is told at the buzzer, and what becomes of a hand that its game leaves behind.

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { Organizer } from "./hall.mjs";
import { OFFLINE, ONLINE, twoPhones } from "./phone.mjs";

function under(rules, name, scene) {
  test(name, async () => {
    const organizer = new Organizer({ rules });
    await scene(organizer, ...(await twoPhones(organizer)));
  });
}

const told = ({ table, scorer }) => [table.advice.action, scorer.draft ? "pad" : "no pad"];

under({ min_hands: 3, buzzer: "stop" }, "hands owed are played, offline too", async (organizer, a) => {
  await a.play(8);
  a.network = OFFLINE;
  organizer.soundBuzzer();
  deepEqual(told(a), ["play_to_minimum", "pad"]);
  await a.play(7);
  deepEqual(told(a), ["play_to_minimum", "pad"]);
  await a.play(6);
  deepEqual(told(a), ["over", "no pad"]);
  await a.poll(ONLINE);
  deepEqual(organizer.sheet(), [8, 7, 6]);
});

under({ min_hands: 1, buzzer: "stop" }, "unsent hands count toward the minimum", async (organizer, a) => {
  a.network = OFFLINE;
  await a.play(8);
  organizer.soundBuzzer();
  deepEqual(told(a), ["stop", "pad"]);
});

under(
  { tie: "extra_hand" },
  "a level game plays on, and offline the players are asked",
  async (organizer, a) => {
    await a.play(7);
    await a.play(6);
    a.network = OFFLINE;
    organizer.soundBuzzer();
    deepEqual(told(a), ["play_extra_hand", "pad"]);
    await a.play(8);
    deepEqual(told(a), ["over_unless_level", "no pad"]);
    a.scorer.playOn();
    equal(a.scorer.draft.number, 4);
  },
);

under({}, "offline, the buzzer's hand is the last", async (organizer, a) => {
  a.network = OFFLINE;
  organizer.soundBuzzer();
  deepEqual(told(a), ["finish_hand", "pad"]);
  await a.play(8);
  deepEqual(told(a), ["over", "no pad"]);
  await a.poll(ONLINE);
  deepEqual(told(a), ["confirm", "no pad"]);
});

under({ buzzer: "stop" }, "a hand that the buzzer stopped leaves nothing behind", async (organizer, a) => {
  await a.bid();
  organizer.soundBuzzer();
  organizer.nextRound();
  await a.poll();
  deepEqual([a.states, a.scorer.draft.match.round, a.scorer.draft.step], [[], 2, "bids"]);
});

for (const [name, watch] of Object.entries({ watched: (b) => b.poll(), "tapped the bids": (b) => b.bid() })) {
  under({}, `a phone that only ${name} keeps nothing of a saved hand`, async (organizer, a, b) => {
    await a.bid();
    await watch(b);
    a.take(8);
    await a.scorer.save();
    organizer.nextRound();
    await b.poll();
    await b.poll();
    deepEqual([b.states, b.scorer.draft.match.round], [[], 2]);
  });
}

under({}, "a fix does not outlive its round", async (organizer, a) => {
  await a.play(8);
  a.scorer.fix(a.table.fixable);
  a.take(7);
  organizer.nextRound();
  await a.poll();
  deepEqual([a.scorer.fixing, a.scorer.refusedFix, a.scorer.draft.match.round], [null, 1, 2]);
});

under({}, "a held hand is recorded when its game is opened again", async (organizer, a, b) => {
  await a.bid();
  a.take(8);
  organizer.soundBuzzer();
  await b.table.say(b.table.game, "POST", "/finish");
  await a.scorer.save();
  deepEqual(a.states, ["held"]);
  organizer.send("DELETE", "/rounds/1/games/1/finish");
  await a.poll();
  deepEqual([a.states, organizer.sheet(), organizer.game().held], [[], [8], []]);
});
