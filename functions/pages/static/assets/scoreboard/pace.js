// How often a scoreboard looks at the server. A projector never rests while it shows scores.

import { expectsCall } from "../shared/following/calls.js";
import { paced } from "../shared/polling.js";
import { secondsUntil, serverNow } from "../shared/time.js";

const QUIET_SECONDS = paced({ free: 0, paid: 12 });
const BREAK_ENDING_SECONDS = 30;
// One lost request is not worth alarming a room for.
const OVERDUE_AFTER_SECONDS = 10;

export class Pace {
  seconds = paced({ free: 2.5, paid: 4 });
  /** When a look last succeeded, by the server's clock. */
  lookedAt = null;
  #board;
  #restBegun = 0;

  constructor(board) {
    this.#board = board;
  }

  restSeconds = () => {
    const { isWall, mine } = this.#board;
    const state = this.#board.state ?? {};
    return (isWall ? showsSeatingForAWhile(state) : !expectsCall(state, mine)) ? QUIET_SECONDS : 0;
  };

  noteLook() {
    [this.lookedAt, this.#restBegun] = [serverNow(), this.restSeconds()];
  }

  /** A rest that has just lost its reason still accounts for the time that it took. */
  get isOverdue() {
    const rest = Math.max(this.#restBegun, this.restSeconds());
    return serverNow() - this.lookedAt >= 1000 * (OVERDUE_AFTER_SECONDS + rest);
  }
}

const showsSeatingForAWhile = ({ round, next }) =>
  next && round?.status === "closed" && secondsUntil(round.break_ends_at) > BREAK_ENDING_SECONDS;
