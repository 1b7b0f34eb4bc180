// The table as this device knows it: the server's last word, and the hands that it has yet to hear.

import { Api, Refused, paced } from "../shared/api.js";
import { SIDES } from "../shared/sides.js";
import { CLOCKWISE, SEATS, matchOf, pathOf, sameMatch } from "./match.js";
import { Outbox } from "./outbox.js";
import { TableStorage } from "./storage.js";

// The round and the teams' schedules are larger than the game, and seldom change without it.
const LOOKS_BETWEEN_FULL_READS = 4;
// During play, the game itself tells of any change to the clock.
const LOOKS_BETWEEN_FULL_READS_IN_PLAY = paced({ free: 4, paid: 24 });

export class Table {
  /** Why the server was last not heard from: an `Unreachable`, a `Refused`, or null. */
  fault = null;
  #lastRead;
  #looks = 0;

  constructor({ tournament, table, token }, onChange) {
    Object.assign(this, { number: Number(table), onChange });
    this.api = new Api(`v1/tournaments/${encodeURIComponent(tournament)}`, token);
    this.storage = new TableStorage(tournament, this.number);
    this.outbox = new Outbox(this.storage, this.api, (game) => this.accept(game));
    /** { tournament, game, next_game, round, teams }, or null before the first answer. */
    this.known = this.storage.get("known");
  }

  get game() {
    return this.known?.game;
  }

  get match() {
    return this.game && matchOf(this.game);
  }

  /** The game's hands in order, each { hand, entry }. Only an unsent one has an `entry`. */
  get lines() {
    const lines = new Map(this.game.hands.map((hand) => [hand.number, { hand }]));
    for (const entry of this.outbox.entries(this.match)) {
      const isOvertaken = entry.trouble && lines.has(entry.hand.number);
      if (!isOvertaken) lines.set(entry.hand.number, { hand: entry.hand, entry });
    }
    return [...lines.values()].sort((a, b) => a.hand.number - b.hand.number);
  }

  get nextHand() {
    return (this.lines.pop()?.hand.number ?? 0) + 1;
  }

  dealerOf(number) {
    const inTurn = { number: this.game.next_hand, dealer: this.game.next_dealer };
    const known = [inTurn, ...this.lines.map(({ hand }) => hand)].find(({ dealer }) => dealer);
    return known && CLOCKWISE[(CLOCKWISE.indexOf(known.dealer) + ((number - known.number) % 4) + 4) % 4];
  }

  /** The player's name if the roster has it, else the seat's. */
  playerAt(seat, match = this.match) {
    const side = SIDES.find((each) => SEATS[each].includes(seat));
    const team = this.known.teams.find(({ id }) => id === match[side].id);
    return team?.players[SEATS[side].indexOf(seat)] || seat[0].toUpperCase() + seat.slice(1);
  }

  async sync() {
    let unsent = null;
    await this.outbox.send().catch((error) => (unsent = error));
    await this.#look();
    if (unsent && unsent.code !== "stale") throw unsent;
  }

  report(fault) {
    // Losing the network does not make a replaced card good again.
    if (!(fault && this.fault instanceof Refused) || fault instanceof Refused) this.fault = fault;
    this.onChange();
  }

  /** Show a change to the outbox, and send it without waiting for the next look. */
  hurry() {
    this.onChange();
    this.outbox.send().then(this.onChange, (fault) => this.report(fault));
  }

  /** Something that is said now or not at all, such as a finish. */
  async say(game, method, path, body, options) {
    this.accept(await this.api.send(method, pathOf(game) + path, body, { tries: 2, ...options }));
  }

  accept(game) {
    if (this.#isAbout(game) && game.version >= this.game.version) this.#keep({ ...this.known, game });
    this.onChange();
  }

  async #look() {
    const read = await this.api.get(`/tables/${this.number}`);
    const looks = read.game?.status === "playing" ? LOOKS_BETWEEN_FULL_READS_IN_PLAY : LOOKS_BETWEEN_FULL_READS;
    if (read === this.#lastRead && ++this.#looks % looks) return;
    const { game, next_game } = read;
    const [{ name, status }, round, ...teams] = await Promise.all([
      this.api.get(),
      game && this.api.get(`/rounds/${game.round}`),
      ...(game ? SIDES.map((side) => this.api.get(`/teams/${game[side].team.id}`)) : []),
    ]);
    // A write may have been answered while this was being read.
    const isOld = game && this.#isAbout(game) && game.version < this.game.version;
    this.#lastRead = read;
    this.#keep({
      tournament: { name, status },
      game: isOld ? this.game : game,
      next_game,
      round: round && { ...round, games: [], byes: [] },
      teams,
    });
  }

  #isAbout(game) {
    return this.game && sameMatch(matchOf(game), this.match);
  }

  #keep(known) {
    this.known = known;
    this.storage.put("known", known);
  }
}
