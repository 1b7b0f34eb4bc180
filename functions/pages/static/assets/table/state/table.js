// The table as this device knows it: the server's last word, and the hands that it has yet to hear.

import { Refused, newKey } from "../../shared/api.js";
import { entrantWords } from "../../shared/entrants.js";
import { paced } from "../../shared/polling.js";
import { SEATS, seatName } from "../../shared/seats.js";
import { SIDES } from "../../shared/sides.js";
import { adviceFor } from "./advice.js";
import { isNewHand, isUnsent } from "./entry.js";
import { CLOCKWISE, hasTable, matchOf, pathOf, sameMatch, wasAgreedWith } from "./match.js";
import { Outbox, sameGame, samePlace } from "./outbox.js";

// The round and the teams' schedules are larger than the game, and seldom change without it.
const LOOKS_BETWEEN_FULL_READS = 4;
// While its clock runs, the game itself tells of any change to it.
const LOOKS_BETWEEN_FULL_READS_IN_PLAY = paced({ free: 4, paid: 24 });

const isOnTheClock = (game) => game?.status === "playing" && Boolean(game.ends_at);

/** Whether nothing but hands and bids can have come between two reads of the table. */
const playsOn = ({ game: before }, { game }) =>
  [before, game].every(isOnTheClock) && before.ends_at === game.ends_at && sameMatch(matchOf(before), matchOf(game));

/** The first release kept its game without advice, so that one is read again. Nor could its games change tables. */
function upgraded(known) {
  if (!known?.game) return known;
  return known.game.advice ? { ...known, game: { at_table: known.game.table, ...known.game } } : null;
}

export class Table {
  /** Why the server was last not heard from: an `Unreachable`, a `Refused`, or null. */
  fault = null;
  /** { tournament, game, next_game, round, teams, called, closed }, or null before the first answer. */
  known;
  /** "calling" or "cancelling", while the server has yet to answer about the director. */
  call = null;
  #lastRead;
  #looks = 0;

  /** `connect(tournament, token)` gives an `Api`, and `now()` the server's time in milliseconds. */
  constructor({ tournament, table, token }, { storage, connect, now }, onChange) {
    const place = { tournament, table: Number(table) };
    Object.assign(this, { place, number: place.table, token, storage, now, onChange });
    this.api = connect(tournament, token);
    const apiFor = (at) => (this.isHere(at) ? this.api : connect(at.tournament, storage.get(at, "token")));
    this.outbox = new Outbox(storage, {
      apiFor,
      onGame: (game, at) => this.isHere(at) && this.accept(game),
      lastSeen: (entry) => (this.game && sameGame(entry, this) ? this.game : null),
    });
    if (!storage.get(place, "token")) storage.put(place, "token", token);
    this.known = upgraded(storage.get(place, "known"));
  }

  isHere(place) {
    return samePlace(place, this.place);
  }

  /** The game being played here, or the last one that ended here. */
  get game() {
    const game = this.known?.game;
    const hasEndedHere = game?.status === "final" && game.at_table === this.number;
    return game && (hasEndedHere || hasTable(game, this.number)) ? game : null;
  }

  /** A game that has been moved from here, or sent back to the queue. It is forgotten when the next is called. */
  get departed() {
    return this.game ? null : (this.known?.game ?? null);
  }

  /** Whether a game may be called here at any moment. */
  get awaitsCall() {
    return Boolean(this.known?.called) && !this.known.closed && (this.game?.status ?? "final") === "final";
  }

  get words() {
    return entrantWords(this.known?.tournament);
  }

  get match() {
    return this.game && matchOf(this.game);
  }

  /** The outbox's hands for the game at this table. */
  get entries() {
    return this.game ? this.outbox.entries(this).filter(({ hand }) => hand) : [];
  }

  /** The outbox's final score for that game, if it has one. */
  get unsentScore() {
    return this.game && this.outbox.entries(this).find(({ score }) => score);
  }

  /** The game's hands in order, each { hand, entry }. Only one that the server has not scored has an `entry`. */
  get lines() {
    const { entries } = this;
    const leaving = entries.filter(({ state }) => state === "removing").map(({ id }) => id);
    const hands = this.game.hands.filter((hand) => !leaving.includes(hand.entry_id) || wasAgreedWith(hand));
    const lines = new Map(hands.map((hand) => [hand.number, { hand }]));
    for (const entry of entries.filter((each) => isUnsent(each) || isNewHand(each))) {
      const number = entry.isMoved ? Math.max(0, ...lines.keys()) + 1 : entry.hand.number;
      if (!(entry.question && lines.has(number)))
        lines.set(number, { hand: { ...entry.hand, number }, entry });
    }
    return [...lines.values()].sort((a, b) => a.hand.number - b.hand.number);
  }

  /** The hands on the sheet that were entered on other devices. */
  get othersHands() {
    return this.game.hands.filter((hand) => !this.outbox.isOurs(hand, this.place));
  }

  get advice() {
    if (!this.game) return null;
    const unsent = this.lines.filter(({ hand, entry }) => entry && hand.number >= this.game.next_hand);
    return adviceFor(
      this.game,
      unsent.map(({ hand }) => hand),
      this.now(),
    );
  }

  /** The one line that the table may fix, if any. */
  get fixable() {
    const last = this.lines.pop();
    if (!last || last.entry) return last?.entry.question ? undefined : last;
    const isSettled = !this.entries.some(({ state }) => state === "removing");
    return isSettled && last.hand.number === this.game.advice.may_change_hand ? last : undefined;
  }

  /** A held hand is not on the sheet, but it has its number. */
  get nextHand() {
    const held = this.entries.filter(({ state }) => state === "held");
    return Math.max(0, ...[...this.lines, ...held].map(({ hand }) => hand.number)) + 1;
  }

  /** Whether its number depends on the answer to a question. */
  get isNextHandInDoubt() {
    return this.entries.some((entry) => entry.question && isNewHand(entry));
  }

  dealerOf(number) {
    const inTurn = { number: this.game.next_hand, dealer: this.game.next_dealer };
    const dealt = this.lines.map(({ hand }) => hand).filter(({ struck }) => !struck);
    const known = [inTurn, ...dealt].find(({ dealer }) => dealer);
    return known && CLOCKWISE[(CLOCKWISE.indexOf(known.dealer) + ((number - known.number) % 4) + 4) % 4];
  }

  /** Whoever holds the cards there, who may be a stand-in. If the roster has no name, it is the seat's. */
  playerAt(seat, match = this.match) {
    const side = SIDES.find((each) => SEATS[each].includes(seat));
    const place = SEATS[side].indexOf(seat);
    const { members } = this.game && sameMatch(match, this.match) ? this.game[side] : match[side];
    if (members) return members[place].substitute ?? members[place].name;
    return this.known?.teams.find(({ id }) => id === match[side].id)?.players[place] || seatName(seat);
  }

  /** The team, or the two people who hold the cards. */
  sideName(side, match = this.match) {
    return match[side].members ? SEATS[side].map((seat) => this.playerAt(seat, match)).join(" & ") : match[side].name;
  }

  /** Something is known to have changed, so the next look reads all of it at once. */
  doubt() {
    this.#lastRead = null;
  }

  async sync() {
    await this.outbox.send();
    await this.#look();
    if (this.game && !this.game.freed && this.outbox.bringTo(this.place, this.match)) await this.outbox.send();
    if (this.#failure) throw this.#failure;
  }

  /** What kept this table's own hands from going. After `stale`, the next try simply looks again. */
  get #failure() {
    return this.outbox.failures.find(({ place, error }) => this.isHere(place) && error.code !== "stale")
      ?.error;
  }

  report(fault) {
    // Losing the network does not make a replaced card good again.
    if (!(fault && this.fault instanceof Refused) || fault instanceof Refused) this.fault = fault;
    this.onChange();
  }

  /** Show a change to the outbox, and send it without waiting for the next look. */
  sendNow() {
    this.onChange();
    return this.outbox.send().then(() => (this.#failure ? this.report(this.#failure) : this.onChange()));
  }

  /** Something that is said now or not at all, such as a finish. */
  async say(game, method, path, body, options) {
    const reply = await this.api.send(method, pathOf(game) + path, body, {
      key: newKey(),
      tries: 2,
      ...options,
    });
    this.accept(reply);
    return reply;
  }

  accept(game) {
    if (this.#isAbout(game) && game.version >= this.known.game.version) this.#keep({ ...this.known, game });
    this.onChange();
  }

  async #look() {
    const read = this.#lastRead && (await this.api.get(`/tables/${this.number}`));
    const looks = isOnTheClock(read?.game) ? LOOKS_BETWEEN_FULL_READS_IN_PLAY : LOOKS_BETWEEN_FULL_READS;
    if (++this.#looks % looks && read) {
      if (read === this.#lastRead) return;
      if (playsOn(this.#lastRead, read)) {
        this.#lastRead = read;
        return this.accept(read.game);
      }
    }
    const whole = await this.api.get(`/tables/${this.number}?details=true`);
    const { next_game, details, called, closed } = whole;
    const game = await this.#orDeparted(whole);
    // A write may have been answered while this was being read.
    const isOld = game && this.#isAbout(game) && game.version < this.known.game.version;
    this.#lastRead = read ?? whole;
    // The server has taken this token, so it replaces that of any earlier card.
    this.storage.put(this.place, "token", this.token);
    this.#keep({ ...details, game: isOld ? this.known.game : game, next_game, called, closed });
  }

  /** If the game in play has gone and none has come, the players must be told where it went. */
  async #orDeparted({ game, called }) {
    const last = this.known?.game;
    const isTaken = game && (!game.freed || this.#isAbout(game));
    if (isTaken || !called || !last || last.status === "final") return game;
    const read = await this.api.get(pathOf(last)).catch((error) => (error instanceof Refused ? null : Promise.reject(error)));
    return read && this.#isAbout(read) && read.status !== "final" && !hasTable(read, this.number) ? read : game;
  }

  #isAbout(game) {
    return this.known?.game && sameMatch(matchOf(game), matchOf(this.known.game));
  }

  #keep(known) {
    this.known = known;
    this.storage.put(this.place, "known", known);
  }
}
