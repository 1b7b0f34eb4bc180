// Random evenings at two tables: every hand entered ends up counted once, held, or before a person as a question.

import { deepEqual, ok } from "node:assert/strict";
import { test } from "node:test";
import { figuresAt, nameOf, seeded } from "./chance.mjs";
import { Organizer, now, request, wait } from "./hall.mjs";
import { OFFLINE, ONLINE, Phone } from "./phone.mjs";

const [SEEDS, STEPS, LAST_ROUND] = [Number(process.env.TABLE_SEEDS ?? 40), 70, 3];

class Evening {
  round = 1;
  /** Each { round, table, figures, phones }, with the phones that it was entered on. */
  played = [];
  /** Hands entered by mistake, and then removed with no word of failure. */
  removed = [];
  count = 0;

  constructor(seed, seen) {
    this.random = seeded(seed);
    this.seen = seen;
    this.organizer = new Organizer({ rules: { buzzer: this.pick(["finish_hand", "stop"]) } });
    this.phones = Array.from({ length: this.pick([2, 3]) }, () => new Phone());
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  async run() {
    for (const phone of this.phones) await phone.open(this.organizer.card(1));
    const weights = {
      play: 7,
      copy: 6,
      poll: 8,
      network: 5,
      answer: 5,
      reload: 2,
      mistake: 4,
      move: 1,
      time: 1,
      finishOrReopen: 1,
    };
    const actions = Object.entries(weights).flatMap(([action, weight]) => Array(weight).fill(action));
    for (let step = 0; step < STEPS; step++) {
      await this[this.pick(actions)](this.pick(this.phones));
      for (const phone of this.phones)
        [...phone.states, ...phone.questions].forEach((each) => this.seen.add(each));
    }
    await this.reconnect();
    this.check();
    for (const phone of this.phones) for (let turn = 0; turn < 30; turn++) await this.answer(phone);
    await this.reconnect();
    this.check();
  }

  async play(phone) {
    wait(this.pick([5, 70]));
    if (!this.hasPad(phone)) return;
    const { round, table } = phone.table.game;
    this.played.push({ round, table, figures: figuresAt(this.count++), phones: [] });
    await this.enter(phone, this.played.at(-1));
  }

  /** A hand that another phone has entered is entered here too, unless the sheet here has gone past it. */
  async copy(phone) {
    if (!this.hasPad(phone)) return;
    const { round, table } = phone.table.game;
    const hand = this.pick(
      this.played.filter((each) => each.round === round && each.table === table).slice(-2),
    );
    if (!hand || hand.phones.includes(phone)) return;
    const earlier = phone.table.lines.filter(({ entry }) => !entry).slice(0, -1);
    if (!earlier.some((line) => nameOf(line.hand) === String(hand.figures))) await this.enter(phone, hand);
  }

  async enter(phone, hand) {
    phone.endedBeforeBuzzer = this.random() < 0.6;
    await phone.bid(...hand.figures.slice(1));
    if (!phone.scorer.draft) return;
    phone.take(hand.figures[0]);
    hand.phones.push(phone);
    if (this.random() < 0.2) await phone.open();
    await phone.scorer.save();
  }

  async mistake(phone) {
    if (!this.hasPad(phone)) return;
    const { round, table } = phone.table.game;
    const hand = { round, table, figures: figuresAt(this.count++), phones: [] };
    await this.enter(phone, hand);
    const { fixable } = phone.table.game ? phone.table : {};
    if (fixable?.entry && nameOf(fixable.hand) === String(hand.figures)) {
      await phone.removeLast();
      this.removed.push(hand);
    } else this.played.push(hand);
  }

  hasPad({ scorer }) {
    scorer.follow();
    return scorer.draft && !scorer.draft.isTouched;
  }

  poll(phone) {
    phone.late.splice(0).forEach((arrive) => arrive());
    return phone.poll();
  }

  network(phone) {
    const patchy = () => this.pick(["answered", "answered", "lost", "unanswered", "late"]);
    phone.network = this.pick([ONLINE, OFFLINE, patchy, patchy]);
  }

  reload(phone) {
    return phone.open();
  }

  move(phone) {
    return phone.open(this.organizer.card(this.pick([1, 1, 2])));
  }

  /** The buzzer, or after it the close. */
  time() {
    const isUp = now() >= Date.parse(this.organizer.game(this.round).ends_at);
    if (!isUp) this.organizer.soundBuzzer(this.round);
    else if (this.round < LAST_ROUND) this.organizer.nextRound(this.round++);
  }

  /** The organizer ends table 1's game too soon, or takes that back. */
  finishOrReopen() {
    const path = `/rounds/${this.round}/games/1/finish`;
    const { status } = this.organizer.game(this.round);
    if (status !== "final") return this.organizer.send("POST", path, { reason: "Time" });
    const reply = request("DELETE", `${this.organizer.id}${path}?record_held=true`, this.organizer.token);
    if (JSON.parse(reply.body).status === "playing") this.seen.add("reopened");
  }

  /** Truthfully. A question for the director stays. */
  async answer(phone) {
    const entry = phone.asked.find(({ question }) =>
      ["duplicate", "conflict", "unsaved", "hand_out_of_order"].includes(question.code ?? question.kind),
    );
    if (!entry) return;
    const { kind, other } = entry.question;
    if (kind === "unsaved") {
      if (entry.hand.ns.tricks.includes(null)) return phone.outbox.remove(entry);
      phone.scorer.fix({ entry });
      return phone.scorer.save();
    }
    phone.outbox[other && nameOf(other) === nameOf(entry.hand) ? "keepAsSame" : "keepAsNew"](entry);
    await phone.table.sendNow();
  }

  async reconnect() {
    for (const phone of this.phones) phone.network = ONLINE;
    for (const phone of [...this.phones, ...this.phones]) await this.poll(phone);
  }

  check() {
    const games = new Map();
    const fateOf = ({ round, table, figures, phones }) => {
      const at = String([round, table]);
      if (!games.has(at)) games.set(at, this.organizer.game(round, table));
      const isIt = (hand) => nameOf(hand) === String(figures);
      const inGame = ({ match }) => match.round === round && match.table === table;
      // A hand that waits behind a question about its game is part of that question.
      const isAsked = (phone) =>
        phone.asked.some(inGame) && phone.outbox.entries().some(({ hand }) => isIt(hand));
      const { hands, held } = games.get(at);
      return { copies: hands.filter(isIt).length, isHeld: held.some(isIt), isAsked: phones.some(isAsked) };
    };
    for (const hand of this.played.filter(({ phones }) => phones.length)) {
      const { copies, isHeld, isAsked } = fateOf(hand);
      ok(copies <= 1, `${hand.figures} is doubled`);
      ok(copies || isHeld || isAsked, `${hand.figures} is dropped`);
    }
    for (const hand of this.removed) {
      const { copies, isHeld, isAsked } = fateOf(hand);
      ok(isAsked || !(copies || isHeld), `${hand.figures} was removed, and is there all the same`);
    }
  }
}

const seen = new Set();

for (let seed = 1; seed <= SEEDS; seed++) test(`evening ${seed}`, () => new Evening(seed, seen).run());

test("the evenings reach every state and the main questions", () => {
  const wanted = [
    "queued",
    "sent",
    "held",
    "removing",
    "removed",
    "duplicate",
    "conflict",
    "not_removed",
    "unsaved",
    "reopened",
  ];
  deepEqual(
    wanted.filter((each) => !seen.has(each)),
    [],
  );
});
