// All that the team's page knows. It uses no DOM.

import { Feed } from "../shared/following/feed.js";
import { Entry } from "./entry.js";
import { News } from "./news.js";
import { Results } from "./results.js";

export class Day {
  /** The tournament as the scoreboard has it, once it and the sign-up have been read. */
  state = null;
  #results;
  #news = new News();

  /** `api` has no token, so that a cache can answer it. `ownApi` has the entrant's. */
  constructor(api, ownApi, id) {
    this.feed = new Feed(api);
    this.entry = new Entry(ownApi, id);
    this.#results = new Results(api);
  }

  /** Gives what the team should be alerted to, or null. */
  async look(heard) {
    const isPlaying = Boolean(this.state?.round && this.place?.status === "active");
    [this.state] = await Promise.all([this.feed.look(heard), this.entry.look(heard, isPlaying)]);
    return this.#news.hear(this.signup, this.state, Date.now());
  }

  /** Apart from `look`, so that no alert waits for it. */
  async lookAtResults() {
    if (this.place) await this.#results.look(this.place, this.state);
  }

  get signup() {
    return this.entry.signup;
  }

  /** Its line in the standings, once it is on the roster. */
  get place() {
    return this.state?.standings.standings.find(({ team }) => team.id === this.signup.team);
  }

  get name() {
    return this.place?.team.name ?? this.signup.name;
  }

  get results() {
    return this.#results.lines;
  }
}
