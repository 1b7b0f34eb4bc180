// What a final score from paper asks of the server. Like a hand's delivery, each step gives the [event, changes] that follow.

import { newKey } from "../../shared/api.js";
import { ask, isPassing, readGame } from "./delivery.js";
import { asSeen, finalScoreOf, hasTable, pathOf, sameScore } from "./match.js";

export class ScoreDelivery {
  constructor(api, entry, { onGame }) {
    Object.assign(this, { api, entry, onGame });
  }

  /** Rejects if there is no answer, the token is refused, or the game changed between the read and the write. */
  async advance() {
    if (this.entry.state === "queued") return ["send"];
    try {
      return await this.#send();
    } catch (error) {
      if (isPassing(error)) throw error;
      return ask("refused", { code: error.code, detail: error.message });
    }
  }

  /** For a score that waits on a question: whether someone else has entered it, or made way for it. */
  async review() {
    const { score, question } = this.entry;
    const game = await this.#read();
    const standing = finalScoreOf(game);
    if (sameScore(standing, score)) return ["settle"];
    const isAsAsked = sameScore(standing, question.other) && this.#maySend(game) === question.mayChange;
    return question.kind === "conflict" && !isAsAsked && ["retry"];
  }

  async #send() {
    const { score, replaces, match } = this.entry;
    const game = await this.#read();
    const other = finalScoreOf(game);
    if (sameScore(other, score)) return ["settle"];
    const isUnseen = other && !replaces.some((each) => sameScore(each, other));
    if (isUnseen) return ask("conflict", { other, mayChange: this.#maySend(game) });
    // `If-Match` keeps it out of any other game, and makes it safe to repeat.
    const options = { key: newKey(), tries: 1, headers: asSeen(game) };
    this.onGame((await this.api.send("POST", `${pathOf(match)}/rulings`, { kind: "result", ...score }, options)).game);
    return ["settle"];
  }

  #maySend(game) {
    return game.advice.may_send_result && hasTable(game, this.entry.place.table);
  }

  async #read() {
    const game = await readGame(this.api, this.entry.match);
    this.onGame(game);
    return game;
  }
}
