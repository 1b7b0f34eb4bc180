// Keeping up with a tournament in few requests: poll its events, and read only what they say has changed.

import { sameSeats } from "../seats.js";
import { SIDES } from "../sides.js";
import { isInPlay } from "./rounds.js";
import { Reading } from "./reading.js";

// Games end, and teams check in, by the hundred in a minute. Each need not have a read of its own.
const IN_A_RUSH_MS = 10_000;
// The queue's estimates grow old though nothing happens.
const ESTIMATES_LAST_MS = 30_000;
const SAYS_NOTHING_OF_THE_QUEUE = ["bids.placed", "hand.recorded", "hand.held", "game.warning", "game.expired"];
const CHANGES_A_RESULT = ["game.finished", "game.corrected", "game.penalized"];

export class Feed {
  #api;
  #cursor = null;
  #readings;
  #scores = new Map();
  #round = null;
  #openRounds = [];
  #hasQueue = false;

  constructor(api) {
    this.#api = api;
    const parts = ["tournament", "standings", "round", "next", "bracket"];
    this.#readings = Object.fromEntries(parts.map((part) => [part, new Reading(api)]));
    this.#readings.queue = new Reading(api, ESTIMATES_LAST_MS);
  }

  /** After a gap, reading everything afresh is cheaper than going through what was missed. */
  skipAhead() {
    this.#cursor = null;
  }

  /** Gives `{tournament, standings, round, next, bracket, queue}`. The last four may be null. */
  async look() {
    try {
      await this.#listen();
    } catch (error) {
      this.skipAhead();
      throw error;
    }
    const readings = this.#readings;
    const tournament = await readings.tournament.at("");
    const current = tournament.current_round ?? 0;
    const [standings, round, next, bracket] = await Promise.all([
      readings.standings.at("/standings"),
      current ? readings.round.at(`/rounds/${current}`) : null,
      tournament.status === "finished" ? null : readings.next.ifThere(`/rounds/${current + 1}`),
      tournament.has_bracket ? readings.bracket.ifThere("/bracket", "games") : null,
    ]);
    const read = mayHaveQueue(tournament, round, next) ? await readings.queue.at("/queue") : null;
    const queue = read && !["off", "ended"].includes(read.state) ? read : null;
    [this.#round, this.#openRounds, this.#hasQueue] = [round, tournament.open_rounds, Boolean(queue)];
    return {
      tournament,
      standings,
      round: round && { ...round, games: round.games.map((game) => this.#withLatestScore(round.number, game)) },
      next,
      bracket,
      queue: queue && { ...queue, playing: queue.playing.map((game) => this.#withLatestScore(game.round, game)) },
    };
  }

  async #listen() {
    const isFirst = this.#cursor === null;
    // A first bid shows that a call has been answered.
    const bids = this.#hasQueue ? "&bids=true" : "";
    // Not `get`, which would keep the reply for every cursor all day.
    const reply = await this.#api.request("GET", `/events?after=${this.#cursor ?? "latest"}${bids}`);
    const { events, cursor, more } = await reply.json();
    this.#cursor = cursor;
    if (isFirst) {
      this.#scores.clear();
      this.#doubtEverything();
    }
    if (events.length) for (const reading of Object.values(this.#readings)) reading.hear();
    for (const { type, data } of events) this.#hear(type.replace("spadeboard.", ""), data);
    if (more) await this.#listen();
  }

  #hear(type, data) {
    if (data?.table) this.#hearOfGame(type, data);
    else if (type === "teams.changed") this.#doubtEverything(IN_A_RUSH_MS);
    else if (type !== "round.warning") this.#doubtEverything();
  }

  #hearOfGame(type, game) {
    const key = `${game.round}/${game.table}`;
    const seated = type === "bids.placed" || type === "hand.recorded";
    if (game.version > (this.#scores.get(key)?.version ?? -1)) this.#scores.set(key, { ...game, seated });
    if (!SAYS_NOTHING_OF_THE_QUEUE.includes(type)) this.#readings.queue.doubt();
    if (type === "game.called") this.#readings.bracket.doubt(IN_A_RUSH_MS);
    if (this.#movesADeadline(type, game)) this.#readings.round.doubt();
    if (!CHANGES_A_RESULT.includes(type) && !(type === "hand.recorded" && game.status === "final")) return;
    if (this.#openRounds.includes(game.round)) {
      this.#readings.standings.doubt(IN_A_RUSH_MS);
      this.#readings.bracket.doubt(IN_A_RUSH_MS);
    } else {
      // A closed round's result may drop the next round, and that has no event of its own.
      this.#doubtEverything();
    }
  }

  /** Extra time is given, or a correction may have taken it back. */
  #movesADeadline(type, { table }) {
    if (this.#round?.called) return false;
    const isExtended = (game) => game.table === table && game.ends_at !== this.#round.ends_at;
    return type === "game.extended" || (type === "game.corrected" && this.#round?.games.some(isExtended));
  }

  #doubtEverything(rest) {
    for (const reading of Object.values(this.#readings)) reading.doubt(rest);
  }

  /** A game's event carries its score, so a hand costs no read. */
  #withLatestScore(round, game) {
    const heard = this.#scores.get(`${round}/${game.table}`);
    if (!heard || !sameSeats(heard, game) || heard.version <= game.version) return game;
    const [ns, ew] = SIDES.map((side) => ({ ...game[side], score: heard[side].score }));
    return { ...game, status: heard.status, winner: heard.winner, seated: game.seated || heard.seated, ns, ew };
  }
}

/** Whether games may be being called to tables, or about to be. Open play has no round until its first call. */
function mayHaveQueue({ status, stages }, round, next) {
  if (status === "finished") return false;
  if (isInPlay(round)) return round.called;
  if (next) return next.called;
  return round ? stages.slice(round.stage - 1, round.stage + 1).some(({ tables }) => tables) : Boolean(stages[0].tables);
}
