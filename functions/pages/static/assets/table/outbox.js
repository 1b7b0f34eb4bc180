// Hands on their way to the server. One leaves only when the server has recorded it, or the players say so.
//
// An entry is { key, order, match, style, hand, replaces, isRecorded, trouble }:
//   key         its Idempotency-Key, so it happens once however often it is sent
//   match       its own game, whichever one the table has moved on to
//   replaces    figures that it may overwrite: those that the players saw, and chose to change
//   isRecorded  whether it corrects a hand that was seen on the server's sheet
//   trouble     the server's refusal, until the players choose what to do
// Each is stored under a name of its own, so two tabs cannot write over each other's.

import { Refused, newKey } from "../shared/api.js";
import { addressed, asSeen, figuresOf, matchOf, pathOf, sameFigures, sameMatch } from "./match.js";

const nameOf = (entry) => `entry:${entry.key}`;

export class Outbox {
  #sending = Promise.resolve();

  /** `onGame` gets each game that the server answers with. */
  constructor(storage, api, onGame) {
    Object.assign(this, { storage, api, onGame });
  }

  entries(match) {
    const names = this.storage.names().filter((name) => name.startsWith("entry:"));
    return names
      .map((name) => this.storage.get(name))
      .filter((entry) => entry && (!match || sameMatch(entry.match, match)))
      .sort((a, b) => a.order - b.order || a.key.localeCompare(b.key));
  }

  /** It may have been fixed or settled meanwhile, by an earlier tap or in another tab. */
  has(entry) {
    return Boolean(this.storage.get(nameOf(entry)));
  }

  get isOnlyInMemory() {
    return this.entries().some((entry) => this.storage.isLoose(nameOf(entry)));
  }

  add(fields) {
    const order = Math.max(0, ...this.entries().map((each) => each.order)) + 1;
    const entry = { order, replaces: [], ...fields, key: newKey(), trouble: null };
    this.storage.put(nameOf(entry), entry);
  }

  /** Its place in the queue stays. The old figures may have arrived unanswered, so it may overwrite them. */
  amend(entry, changes, alsoReplaces = []) {
    const replaces = [...entry.replaces, figuresOf(entry.hand), ...alsoReplaces];
    this.add({ ...entry, hand: { ...entry.hand, ...changes }, replaces });
    this.discard(entry);
  }

  /** Make it a new hand with that number. The later hands of its game move with it. */
  renumber(entry, number) {
    if (!this.has(entry)) return;
    for (const each of this.entries(entry.match).filter(({ order }) => order >= entry.order)) {
      const hand = { ...each.hand, number: each.hand.number + number - entry.hand.number };
      this.add({ ...each, hand, replaces: [], isRecorded: false });
      this.discard(each);
    }
  }

  retry(entry) {
    this.#mark(entry, null);
  }

  discard(entry) {
    this.storage.remove(nameOf(entry));
  }

  /** Send all that can go. Rejects, with every entry kept, if there is no answer or the token is refused. */
  send() {
    const sendAll = async () => {
      for (let entry; (entry = this.#next());) await this.#settle(entry);
    };
    return (this.#sending = this.#sending.then(sendAll, sendAll));
  }

  /** A refused hand holds up the rest of its own game, unless the server has it for the organizer. */
  #next() {
    const entries = this.entries();
    const stuck = entries.filter(({ trouble }) => trouble && !trouble.held);
    const waits = (entry) =>
      stuck.some((each) => each.order < entry.order && sameMatch(each.match, entry.match));
    return entries.find((entry) => !entry.trouble && !waits(entry));
  }

  async #settle(entry) {
    try {
      const game = await this.#deliver(entry);
      this.discard(entry);
      this.onGame(game);
    } catch (error) {
      if (!(error instanceof Refused) || error.status === 401) throw error;
      // The game changed between looking and writing, so the next try looks again.
      if (error.code === "stale") throw error;
      const { code, detail, held, game } = error.problem;
      this.#mark(entry, { code, detail, held, recorded: game?.hands[entry.hand.number - 1] });
    }
  }

  async #deliver({ key, match, hand, replaces, isRecorded }) {
    const [path, body] = [pathOf(match), addressed(hand, match)];
    const post = () => this.api.send("POST", `${path}/hands`, body, { key, tries: 1 });
    if (replaces.length === 0) return post();

    const game = await this.api.get(path);
    const recorded = game.hands[hand.number - 1];
    if (!sameMatch(matchOf(game), match)) throw new Refused(409, { code: "wrong_game" });
    if (!recorded && !isRecorded) return post();
    if (recorded && sameFigures(recorded, hand)) return game;
    if (recorded && !replaces.some((figures) => sameFigures(figures, recorded))) {
      throw new Refused(409, { code: "hand_conflict", game });
    }
    return this.api.send("PUT", `${path}/hands/${hand.number}`, body, {
      key,
      tries: 1,
      headers: asSeen(game),
    });
  }

  #mark(entry, trouble) {
    if (this.has(entry)) this.storage.put(nameOf(entry), { ...entry, trouble });
  }
}
