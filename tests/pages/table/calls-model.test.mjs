// Random evenings of calls and moves: every hand ends up in its own game once, counted or held, or as a question.

import { deepEqual, ok } from "node:assert/strict";
import { test } from "node:test";
import { figuresAt, nameOf, seeded } from "./chance.mjs";
import { Organizer, request, settle, wait } from "./hall.mjs";
import { OFFLINE, ONLINE, Phone, WRITES_UNANSWERED } from "./phone.mjs";

const [SEEDS, STEPS, TABLES] = [Number(process.env.TABLE_SEEDS ?? 10), 50, [1, 2, 3, 4]];

const addressOf = ({ round, table }) => `/rounds/${round}/games/${table}`;

async function evening(seed, seen) {
  const random = seeded(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const organizer = new Organizer({ rules: { target: null }, stages: [{ draw: "random", rounds: 5, tables: TABLES.length }] });
  const phones = [await new Phone().open(organizer.card(1)), await new Phone().open(organizer.card(2))];
  /** By each hand's name, the game that the page showed as it was entered. */
  const entered = new Map();

  /** It may be refused, as a move to a busy table is. */
  function atTable(table, method, path, body) {
    const { game } = organizer.send("GET", `/tables/${table}`);
    if (game && !game.freed) request(method, organizer.id + addressOf(game) + path, organizer.token, JSON.stringify(body));
  }

  async function play(phone) {
    if (!phone.scorer.draft || phone.scorer.draft.isTouched) return;
    const [figures, match] = [figuresAt(entered.size), phone.table.match];
    const [tricks, ...bids] = figures;
    await phone.bid(...bids);
    if (!phone.scorer.draft?.isTouched) return;
    phone.take(tricks);
    entered.set(String(figures), addressOf(match));
    await phone.scorer.save();
  }

  const steps = [
    ...Array(5).fill(play),
    (phone) => phone.poll(pick([ONLINE, OFFLINE, WRITES_UNANSWERED])),
    (phone) => phone.poll(pick([ONLINE, OFFLINE])),
    (phone) => phone.open(),
    (phone) => phone.open(organizer.card(phone.table.departed?.at_table ?? pick(TABLES))),
    ({ table }) => atTable(table.number, "PUT", "/place", { at_table: pick(TABLES) }),
    ({ table }) => atTable(table.number, "PUT", "/place", { at_table: pick([null, ...TABLES]) }),
    ({ table }) => atTable(table.number, "POST", "/rulings", { kind: "result", ns: 300, ew: 200, reason: "Paper" }),
  ];
  for (let step = 0; step < STEPS; step++) {
    await pick(steps)(pick(phones));
    wait(pick([1, 30]));
  }
  settle();
  for (const phone of [...phones, ...phones]) await phone.poll(ONLINE);

  const found = [];
  for (const { number, games } of organizer.send("GET", "/rounds").rounds) {
    for (const { table } of games.filter(({ hand_count, held_count }) => hand_count + held_count)) {
      const game = organizer.game(number, table);
      for (const hand of [...game.hands, ...game.held]) found.push([nameOf(hand), addressOf(game)]);
      seen.counted += game.hands.length;
      seen.held += game.held.length;
    }
  }
  deepEqual(found, [...new Set(found.map(([name]) => name))].map((name) => [name, entered.get(name)]));
  const isBeforePlayers = (phone, entry) => phone.outbox.entries(entry).some(({ question }) => question);
  const asked = phones.flatMap((phone) => phone.outbox.entries().filter((entry) => isBeforePlayers(phone, entry)));
  const kept = new Set([...found.map(([name]) => name), ...asked.map(({ hand }) => nameOf(hand))]);
  deepEqual([...entered.keys()].filter((name) => !kept.has(name)), []);
}

const seen = { counted: 0, held: 0 };
for (let seed = 1; seed <= SEEDS; seed++) test(`evening ${seed}`, () => evening(seed, seen));
test("the evenings had hands of both kinds", () => ok(seen.counted > SEEDS && seen.held > SEEDS, JSON.stringify(seen)));
