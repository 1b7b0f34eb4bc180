// Keeping up with a tournament in few requests: follow its events, and read only what they say has changed.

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
  #readings;
  #scores = new Map();
  #round = null;
  #openRounds = [];
  #hasQueue = false;

  constructor(api) {
    const parts = ["tournament", "standings", "round", "next", "bracket"];
    this.#readings = Object.fromEntries(parts.map((part) => [part, new Reading(api)]));
    this.#readings.queue = new Reading(api, ESTIMATES_LAST_MS);
  }

  /** For `followEvents`. A look makes no request unless a reading is due. */
  options = {
    // A first bid shows that a call has been answered.
    filter: () => (this.#hasQueue ? { bids: true } : {}),
    quietSeconds: () => (Object.values(this.#readings).some(({ isHurried }) => isHurried) ? 0.5 : 2.5),
  };

  /** Takes what `followEvents` gives. Gives `{tournament, standings, round, next, bracket, queue}`; the last four may be null. */
  async look(news) {
    this.#listen(news);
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

  #listen({ events, missed, pushed }) {
    const readings = Object.values(this.#readings);
    if (missed) {
      this.#scores.clear();
      for (const reading of readings) reading.forget();
    }
    if (events.length) for (const reading of readings) reading.hear(pushed);
    for (const { type, data } of events) this.#hear(type, data);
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
    // Either may be from before the results were hidden.
    const hidden = Boolean(game.hidden || heard.hidden);
    const [ns, ew] = SIDES.map((side) => ({ ...game[side], score: hidden ? null : heard[side].score }));
    const winner = hidden ? null : heard.winner;
    return { ...game, status: heard.status, seated: game.seated || heard.seated, hidden, winner, ns, ew };
  }
}

/** Whether games may be being called to tables, or about to be. Open play has no round until its first call. */
function mayHaveQueue({ status, stages }, round, next) {
  if (status === "finished") return false;
  if (isInPlay(round)) return round.called;
  if (next) return next.called;
  return round ? stages.slice(round.stage - 1, round.stage + 1).some(({ tables }) => tables) : Boolean(stages[0].tables);
}
