// What the team's page alerts to, which results it lists, and how seldom it reads where requests are paid for.

import { deepEqual, equal, match } from "node:assert/strict";
import { test } from "node:test";

import { Organizer, now, request, settle, wait } from "./table/hall.mjs";

// The modules choose their pace as they load.
globalThis.location = { protocol: "https:" };
Date.now = performance.now = now;
const { Day } = await import("../../functions/pages/static/assets/team/day.js");
const { News } = await import("../../functions/pages/static/assets/team/news.js");
const { restSeconds } = await import("../../functions/pages/static/assets/team/pace.js");

const CALLED = { teams: 6, stages: [{ draw: "random", rounds: 3, tables: 2 }] };

class Phone {
  asked = [];

  constructor(organizer, team) {
    const { id, token } = organizer.send("GET", "/signups").signups.find((signup) => signup.team === team);
    const api = (token) => ({
      get: async (path) => {
        this.asked.push(path);
        const { status, body } = request("GET", organizer.id + path, token);
        if (status >= 300) throw Object.assign(new Error(body), { status });
        return JSON.parse(body);
      },
    });
    this.day = new Day(api(null), api(token), id);
  }

  /** Gives the alert's words, or null. */
  async look(heard = { events: [], missed: true }) {
    settle();
    wait(6);
    settle();
    const news = await this.day.look(heard);
    await this.day.lookAtResults();
    return news && `${news.title}. ${news.body}`;
  }
}

const score = (organizer, round, table, ns = 300, ew = 200) =>
  organizer.send("POST", `/rounds/${round}/games/${table}/rulings`, { kind: "result", ns, ew, reason: "Paper" });

function finishRound(organizer, round) {
  for (const { table } of organizer.send("GET", `/rounds/${round}`).games) score(organizer, round, table);
  organizer.send("POST", `/rounds/${round}/close`);
}

test("a call and a return to the queue each alert once, and a page that opens on them does not", async () => {
  const organizer = new Organizer(CALLED);
  const { ns, ew, round, table } = organizer.send("GET", "/queue").waiting[0];
  const place = (body) => organizer.send("PUT", `/rounds/${round}/games/${table}/place`, body);
  const phone = new Phone(organizer, ns.team.id);
  equal(await phone.look(), null);

  score(organizer, 1, organizer.send("GET", "/tables/2").game.table);
  equal(await phone.look(), `Go to table 2. Your game is called. North–South, against ${ew.team.name}.`);
  equal(await phone.look(), null);
  equal(await new Phone(organizer, ns.team.id).look(), null);

  organizer.send("POST", "/rounds/1/pause");
  organizer.send("POST", "/rounds/1/resume");
  equal(await phone.look(), null);

  place({ at_table: null, held: true });
  match(await phone.look(), /^Your game is back in the queue/);
  equal(await phone.look(), null);
});

test("a move to another table is an alert", async () => {
  const organizer = new Organizer({ teams: 4, stages: [{ draw: "random", rounds: 3, tables: 3 }] });
  const phone = new Phone(organizer, organizer.game().ns.team.id);
  await phone.look();
  organizer.send("PUT", "/rounds/1/games/1/place", { at_table: 3 });
  match(await phone.look(), /^Go to table 3/);
});

test("between rounds it alerts to the next seat when the round closes, and again when play starts", async () => {
  const organizer = new Organizer({ teams: 4, stages: [{ draw: "round_robin" }] });
  const phone = new Phone(organizer, organizer.game().ns.team.id);
  await phone.look();
  score(organizer, 1, 1);
  equal(await phone.look(), null);
  finishRound(organizer, 1);
  match(await phone.look(), /^Go to table \d\. Round 2 is next\./);
  organizer.send("POST", "/rounds/2/start");
  match(await phone.look(), /^Go to table \d\. Round 2 has started\./);
  equal(await phone.look(), null);
});

test("a person is told their seat and their partner", async () => {
  const organizer = new Organizer({ entry: "individual", teams: 8, stages: [{ draw: "rotating", rounds: 3 }] });
  const { ns, ew } = organizer.game(2, 1);
  const phone = new Phone(organizer, ew.members[1].id);
  await phone.look();
  finishRound(organizer, 1);
  equal(await phone.look(), `Go to table 1. Round 2 is next. West, with ${ew.members[0].name}, against ${ns.team.name}.`);
});

test("a cached read of the old table does not alert twice more", () => {
  const at = (at_table) => {
    const game = { round: 1, table: 1, at_table, status: "playing", ns: { team: { id: 1 } }, ew: { team: { id: 2 } } };
    return { tournament: {}, queue: { playing: [game], waiting: [] } };
  };
  const news = new News();
  const told = [[1, 0], [2, 60], [1, 61], [2, 62], [1, 120]].map(([table, second]) => news.hear({ team: 1 }, at(table), 1000 * second)?.title);
  deepEqual(told, [undefined, "Go to table 2", undefined, undefined, "Go to table 1"]);
});

test("the results follow a correction of only the other side's score", async () => {
  const organizer = new Organizer({ teams: 4, stages: [{ draw: "round_robin" }] });
  const phone = new Phone(organizer, organizer.game().ns.team.id);
  const scores = () => phone.day.results.map(({ game }) => [game.ns.score, game.ew.score]);
  finishRound(organizer, 1);
  await phone.look();
  deepEqual(scores(), [[300, 200]]);
  score(organizer, 1, 1, 300, 250);
  await phone.look();
  deepEqual(scores(), [[300, 250]]);
});

test("while a game is played, hands cost no read", async () => {
  const organizer = new Organizer();
  const phone = new Phone(organizer, organizer.game().ns.team.id);
  const hand = { events: [{ type: "hand.recorded", data: { ...organizer.game(1, 2), status: "playing" } }], missed: false };
  await phone.look();
  await phone.look();
  await phone.look(hand);
  phone.asked = [];
  for (let look = 0; look < 50; look++) await phone.look(hand);
  deepEqual(phone.asked, []);
});

test("it rests least when a call is near, and most when it has been left open for days", async () => {
  const organizer = new Organizer(CALLED);
  const { playing, waiting } = organizer.send("GET", "/queue");
  const [seated, next] = [playing[0], waiting[0]].map(({ ns }) => new Phone(organizer, ns.team.id));
  const rests = async () => {
    for (const phone of [seated, next]) await phone.look();
    return [seated, next].map(({ day }) => restSeconds(day, 0));
  };
  deepEqual(await rests(), [30, 12]);
  wait((Date.parse(waiting[0].expected_at) - now()) / 1000 - 300);
  deepEqual(await rests(), [12, 0]);
  equal(restSeconds(next.day, 4000), 300);
});
