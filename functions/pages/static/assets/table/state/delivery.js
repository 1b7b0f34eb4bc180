// What an entry asks of the server in each state. Every step gives the [event, changes] that follow, if any.

import { Refused, newKey } from "../../shared/api.js";
import { duplicateOf } from "./entry.js";
import {
  addressed,
  agreesWith,
  asSeen,
  handAt,
  hasTable,
  idsBehind,
  matchOf,
  pathOf,
  sameFigures,
  sameMatch,
  wasAgreedWith,
} from "./match.js";

export const ask = (kind, facts, changes) => ["ask", { question: { kind, ...facts }, ...changes }];

/** The game is damaged, and its round cannot close before a ruling replaces it. Until then its hands stay here. */
export const awaitsPaper = ({ code, problem }) => code === "game_damaged" && !problem.result_stands;

/** Whether an error says nothing about the entry itself, which is then tried again. */
export const isPassing = (error) => !(error instanceof Refused) || error.status === 401 || error.code === "stale" || awaitsPaper(error);

/** Refuses a game that cannot be compared with an entry: one of other teams, or one whose sheet this table may not see. */
export async function readGame(api, match) {
  const game = await api.get(pathOf(match));
  if (!sameMatch(matchOf(game), match)) throw new Refused(409, { code: "wrong_game", detail: "The organizer has changed who plays here." });
  if (game.hidden) throw new Refused(403, { code: "hidden", detail: "Its game has left this table. Scan the card where it is now, and try again." });
  return game;
}

/** The entry's own hand among those. The first release sent no id, so its hands are known by their figures. */
function ownAmong(hands, { id, hand, replaces }) {
  const isAlike = (each) =>
    each.number === hand.number && [hand, ...replaces].some((figures) => sameFigures(figures, each));
  return hands.find((each) => idsBehind(each).includes(id) || (!each.entry_id && isAlike(each)));
}

export class Delivery {
  /**
   * `onGame` gets each game that is answered, and `lastSeen` is the entry's game if the page has it.
   * `isOurs` tells this device's hands from others.
   */
  constructor(api, entry, { onGame, lastSeen, isOurs }) {
    Object.assign(this, { api, entry, onGame, lastSeen, isOurs });
  }

  /** Rejects if there is no answer, the token is refused, or the game changed between a read and a write. */
  async advance() {
    const { entry } = this;
    try {
      if (entry.state === "removing") return await this.#remove();
      if (entry.state === "queued" || entry.isMoved) return await this.#check();
      return await (entry.replaces.length ? this.#correct() : this.#post());
    } catch (error) {
      if (isPassing(error)) throw error;
      const { code, detail, held, game } = error.problem;
      if (entry.state === "removing") return ask("not_removed");
      if (held) return ["hold"];
      const other = code === "hand_conflict" && game && handAt(game, entry.hand.number);
      if (game) this.onGame(game);
      if (other) return this.#conflict(game, other);
      return code === "hand_conflict" ? ask("off_sheet") : ask("refused", { code, detail });
    }
  }

  /** For an entry that waits: whether someone else has settled it meanwhile. */
  async review() {
    const { entry } = this;
    const { state, hand, question } = entry;
    const game = await this.#read();
    if (state === "removed") {
      if (ownAmong([...game.hands, ...game.held], entry)) return ["remove"];
      return game.status === "final" && ["settle"];
    }
    if (state === "held") {
      const isHeld = game.held.some((each) => each.number === hand.number && sameFigures(each, hand));
      return isHeld ? this.#takesHands(game) && ["retry"] : ["settle"];
    }
    const recorded = handAt(game, hand.number);
    switch (question.code ?? question.kind) {
      case "not_removed":
        return !ownAmong([...game.hands.filter(({ struck }) => !struck), ...game.held], entry) && ["settle"];
      case "unsaved":
        return recorded && agreesWith(recorded, hand) && ["settle"];
      case "director":
      case "game_over":
        return recorded && sameFigures(recorded, hand) && ["settle"];
      case "conflict": {
        const isAsShown = recorded && sameFigures(recorded, question.other);
        return !(isAsShown && this.#mayChange(game, hand) === question.mayChange) && ["retry"];
      }
    }
  }

  async #post() {
    await this.#write("POST", "/hands", { ...this.#body, entry_id: this.entry.id });
    return ["settle"];
  }

  async #correct() {
    const { hand, replaces, isRecorded } = this.entry;
    const game = await this.#read();
    const recorded = handAt(game, hand.number);
    if (!recorded && isRecorded) return ask("off_sheet");
    if (!recorded) return this.#post();
    if (sameFigures(recorded, hand)) return ["settle"];
    if (!replaces.some((figures) => sameFigures(figures, recorded))) return this.#conflict(game, recorded);
    if (!this.#mayChange(game, hand)) return ask("director", { other: recorded }, { isRecorded: true });
    // The hand on the sheet keeps its time.
    await this.#write("PUT", `/hands/${hand.number}`, { ...this.#body, played_at: undefined }, asSeen(game));
    return ["settle"];
  }

  /** The one check for a duplicate. Under a number that is taken, the server compares the two instead. */
  async #check() {
    const { entry, lastSeen, isOurs } = this;
    if (entry.isRecorded || this.#isPlainlyNext(lastSeen)) return ["send"];
    const game = await this.#read();
    const hands = this.#takesHands(game) ? game.hands : [...game.hands, ...game.held];
    const sendAs = (number) => ["send", { hand: { ...entry.hand, number }, isMoved: false }];
    const taken =
      game.hands.find((hand) => idsBehind(hand).includes(entry.id)) ??
      hands.find(({ number }) => !entry.isMoved && number === entry.hand.number);
    if (taken) return sendAs(taken.number);
    const other = duplicateOf(entry, hands, isOurs);
    if (other) return ask("duplicate", { other });
    if (!entry.isMoved) return ["send"];
    if (this.#takesHands(game)) return sendAs(game.next_hand);
    return sendAs(Math.max(0, ...hands.map(({ number }) => number)) + 1);
  }

  /** The usual hand needs no read: if the sheet has grown since it was seen, the hand's number is taken. */
  #isPlainlyNext(game) {
    const { entry, isOurs } = this;
    const isInTurn = game?.next_hand === entry.hand.number && !entry.isMoved;
    return isInTurn && !duplicateOf(entry, game.hands, isOurs);
  }

  async #remove() {
    const game = await this.#read();
    const recorded = ownAmong(game.hands, this.entry);
    if (recorded && wasAgreedWith(recorded)) return ask("not_removed", { isShared: true });
    if (recorded ? !this.#mayChange(game, recorded) : ownAmong(game.held, this.entry)) return ask("not_removed");
    if (recorded) await this.#write("DELETE", `/hands/${recorded.number}`, undefined, asSeen(game));
    return ["notFound"];
  }

  #conflict(game, other) {
    const isRecorded = this.entry.isRecorded || idsBehind(other).includes(this.entry.id);
    return ask("conflict", { other, mayChange: this.#mayChange(game, other) }, { isRecorded });
  }

  /** Whether a hand from the entry's table would go on the sheet, and not be held. */
  #takesHands(game) {
    return game.status !== "final" && hasTable(game, this.entry.place.table);
  }

  #mayChange(game, { number }) {
    return game.advice.may_change_hand === number && hasTable(game, this.entry.place.table);
  }

  get #body() {
    return addressed(this.entry.hand, this.entry.match);
  }

  async #read() {
    const game = await readGame(this.api, this.entry.match);
    this.onGame(game);
    return game;
  }

  /** Its `entry_id` or `If-Match` makes a write safe to repeat, so each try is judged afresh, under a new key. */
  async #write(method, path, body, headers) {
    const options = { key: newKey(), tries: 1, headers };
    this.onGame(await this.api.send(method, pathOf(this.entry.match) + path, body, options));
  }
}
