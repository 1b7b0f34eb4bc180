// Every hand and final score that this device holds, for any table. One leaves only when the server has it, or the players say so.
// Each entry is stored under a name of its own, so two tabs cannot write over each other's.

import { Refused, newKey } from "../../shared/api.js";
import { Delivery, awaitsPaper } from "./delivery.js";
import { BLANK, GONE, after, isNewHand, isUnsent, upgraded } from "./entry.js";
import { figuresOf, idsBehind, sameMatch } from "./match.js";
import { ScoreDelivery } from "./score-delivery.js";

const nameOf = (entry) => `entry:${entry.key}`;
const isDue = (entry) => isUnsent(entry) || entry.state === "removing";

export const samePlace = (a, b) => a.tournament === b.tournament && a.table === b.table;
export const sameGame = (a, b) => samePlace(a.place, b.place) && sameMatch(a.match, b.match);

export class Outbox {
  /** The entries that have reached the server from this page. */
  delivered = [];
  /** Why the last try failed, each { place, error }. */
  failures = [];
  #sending = Promise.resolve();

  /**
   * `apiFor(place)` speaks with that table's token. `onGame(game, place)` gets each game that is answered,
   * and `lastSeen(entry)` gives the entry's game if the page has it.
   */
  constructor(storage, { apiFor, onGame, lastSeen }) {
    Object.assign(this, { storage, apiFor, onGame, lastSeen });
  }

  /** All of them in order, or those of one game, given as { place, match }. */
  entries(game) {
    return this.storage
      .entryNames()
      .map(([place, name]) => this.#load(place, name))
      .filter((entry) => entry && (!game || sameGame(entry, game)))
      .sort((a, b) => a.order - b.order || a.key.localeCompare(b.key));
  }

  /** The entry as it is now, or null if it has gone. */
  current(entry) {
    return this.#load(entry.place, nameOf(entry));
  }

  get isOnlyInMemory() {
    return this.entries().some((entry) => this.storage.isOnlyInMemory(entry.place, nameOf(entry)));
  }

  /** Whether a hand on the server's sheet was entered on this device. */
  isOurs(hand, place) {
    return idsBehind(hand).some((id) => id.startsWith(this.#idPrefix(place)));
  }

  add(fields) {
    const order = Math.max(0, ...this.entries().map((each) => each.order)) + 1;
    const isMoved = !fields.isRecorded && this.entries(fields).some((each) => each.isMoved);
    const state = fields.question ? "question" : "queued";
    const entry = {
      ...BLANK,
      order,
      isMoved,
      state,
      key: newKey(),
      id: this.#newId(fields.place),
      ...fields,
    };
    this.storage.put(entry.place, nameOf(entry), entry);
  }

  /** A game has one final score here, so this is never lost to an earlier one's sending. It may overwrite `seen`. */
  keepScore({ place, match }, score, seen) {
    const earlier = this.entries({ place, match }).find((entry) => entry.score);
    const replaces = [...(earlier ? [...earlier.replaces, earlier.score] : []), seen].filter(Boolean);
    if (earlier) this.#apply(earlier, "amend", { score, replaces });
    else this.add({ place, match, score, replaces });
  }

  /** A phone may follow its game to another table, whose card then sends its hands. Gives whether there were any. */
  bringTo(place, match) {
    const isLeftBehind = (entry) =>
      entry.place.tournament === place.tournament && entry.place.table !== place.table && sameMatch(entry.match, match);
    const brought = this.entries().filter(isLeftBehind);
    for (const entry of brought) {
      this.storage.put(place, nameOf(entry), { ...entry, place });
      this.storage.remove(entry.place, nameOf(entry));
    }
    return brought.length > 0;
  }

  // What the players can do. Each does nothing if the entry has changed since they saw it.

  /** If the old figures may have arrived, the new ones may overwrite them. */
  amend(entry, changes) {
    const replaces = entry.state === "sent" ? [...entry.replaces, figuresOf(entry.hand)] : entry.replaces;
    this.#apply(entry, "amend", { hand: { ...entry.hand, ...changes }, replaces });
  }

  remove(entry) {
    const leavesGap = isNewHand(entry) && entry.question?.kind !== "conflict";
    if (this.#apply(entry, "remove") && leavesGap) this.#moveLater(entry);
  }

  retry(entry) {
    this.#apply(entry, "retry");
  }

  /** The entry is right, and the one on the sheet is wrong. */
  overrule(entry) {
    const { other, mayChange } = entry.question;
    const changes = { isRecorded: true, replaces: [figuresOf(other)] };
    if (mayChange) this.#apply(entry, "amend", changes);
    else this.#apply(entry, "ask", { ...changes, question: { kind: "director", other } });
  }

  /** It is a further hand, and not the one that it was compared with. */
  keepAsNew(entry) {
    const { kind, other } = entry.question;
    const distinct = other ? [...entry.distinct, other.number] : entry.distinct;
    if (kind === "duplicate") return void this.#apply(entry, "retry", { distinct });
    // By its id the server clears a held copy. But it never takes back an id whose hand was removed.
    const id = kind === "off_sheet" ? this.#newId(entry.place) : entry.id;
    const changes = { id, distinct, isMoved: true, isRecorded: false, replaces: [] };
    if (this.#apply(entry, "move", changes)) this.#moveLater(entry);
  }

  /** It is the hand that another phone saved. Under that number it will agree or conflict. */
  keepAsSame(entry) {
    const { other } = entry.question;
    const changes = { hand: { ...entry.hand, number: other.number }, isMoved: false };
    if (this.#apply(entry, "amend", changes)) this.#moveLater(entry);
  }

  /** Send all that can go. A table that fails keeps its entries, and holds up no other table. */
  send() {
    const sendAll = async () => {
      const failures = [];
      await this.#advanceAll(failures);
      for (const entry of this.entries().filter((each) => !isDue(each))) await this.#review(entry, failures);
      await this.#advanceAll(failures);
      this.failures = failures;
    };
    return (this.#sending = this.#sending.then(sendAll, sendAll));
  }

  async #advanceAll(failures) {
    for (let entry; (entry = this.#next(failures));) {
      const step = await this.#delivery(entry)
        .advance()
        .catch((error) => void failures.push({ place: entry.place, error }));
      if (step && this.#apply(entry, ...step) && step[0] === "settle") this.delivered.push(entry);
    }
  }

  async #review(entry, failures) {
    if (hasFailed(entry, failures)) return;
    try {
      const step = await this.#delivery(entry).review();
      if (step) this.#apply(entry, ...step);
    } catch (error) {
      if (!(error instanceof Refused) || awaitsPaper(error)) failures.push({ place: entry.place, error });
      // Its game is no more, and there is nothing to ask the players.
      else if (error.status !== 401 && !entry.question) this.#apply(entry, "settle");
    }
  }

  /** A question about a new hand holds up the later hands of its game, whose numbers depend on the answer. */
  #next(failures) {
    const entries = this.entries();
    const open = entries.filter((entry) => entry.question && isNewHand(entry));
    const waits = (entry) => open.some((each) => each.order < entry.order && sameGame(each, entry));
    return entries.find((entry) => isDue(entry) && !waits(entry) && !hasFailed(entry, failures));
  }

  #delivery(entry) {
    const { place } = entry;
    return new (entry.score ? ScoreDelivery : Delivery)(this.apiFor(place), entry, {
      onGame: (game) => this.onGame(game, place),
      lastSeen: this.lastSeen(entry),
      isOurs: (hand) => this.isOurs(hand, place),
    });
  }

  #moveLater(entry) {
    for (const each of this.entries(entry).filter((each) => each.order > entry.order && isNewHand(each))) {
      if (isUnsent(each)) this.#apply(each, "move", { isMoved: true });
      else if (each.question) this.#apply(each, "ask", { isMoved: true, question: each.question });
    }
  }

  /** The one place where an entry changes. Gives whether it did. */
  #apply(entry, event, changes) {
    if (this.current(entry)?.revision !== entry.revision) return false;
    const next = after(entry, event, changes);
    if (next.state === GONE) this.storage.remove(entry.place, nameOf(entry));
    else this.storage.put(entry.place, nameOf(entry), next);
    return true;
  }

  #load(place, name) {
    const stored = this.storage.get(place, name);
    return stored && upgraded(stored, place);
  }

  #newId(place) {
    return this.#idPrefix(place) + newKey();
  }

  /** One for all tables, so that a phone knows its own hands after a move. Older releases kept one for each. */
  #idPrefix(place) {
    const anyTable = { ...place, table: 0 };
    const kept = this.storage.get(place, "device") ?? this.storage.get(anyTable, "device");
    const prefix = kept ?? `${newKey().slice(0, 16)}.`;
    if (!kept) this.storage.put(anyTable, "device", prefix);
    return prefix;
  }
}

const hasFailed = (entry, failures) => failures.some(({ place }) => samePlace(place, entry.place));
