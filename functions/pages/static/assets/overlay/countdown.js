// After a reveal, the overlay holds back the results for as long as the projector takes to reach the winner.

import { secondsToWinner } from "../shared/reveal/steps.js";

// The projector may hear of the reveal later than the overlay does.
const MARGIN_SECONDS = 10;

export class Countdown {
  #api;
  #hidden = null;
  #endsAt = 0;

  constructor(api) {
    this.#api = api;
  }

  get isRunning() {
    return Date.now() < this.#endsAt;
  }

  /** Await it before showing what was read. `subject` names that, since a table's next game is no reveal of its last. */
  async follow({ subject, isHidden }) {
    if (subject === this.#hidden && !isHidden) {
      const { standings } = await this.#api.get("/standings");
      this.#endsAt = Date.now() + 1000 * (secondsToWinner(standings) + MARGIN_SECONDS);
    }
    this.#hidden = isHidden ? subject : null;
  }
}
