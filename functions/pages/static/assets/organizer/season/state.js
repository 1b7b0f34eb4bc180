// One season as the page knows it, and the way to change it.

import { Api } from "../../shared/api.js";
import { address, adminKey, rememberSeason, tokenFor } from "../keys.js";
import { reviewNotices, showRefusal } from "../notices.js";

export class SeasonState {
  rosterKey = "members";
  #looks = 0;
  #seen = 0;

  /** `onlook` is called after each look at the server. */
  constructor(id, onlook) {
    Object.assign(this, { id, onlook, api: new Api(`v1/seasons/${encodeURIComponent(id)}`, tokenFor(id)) });
  }

  async look() {
    const look = ++this.#looks;
    const season = await this.api.get();
    // An answer from before a change must not undo the one from after it.
    if (look < this.#seen) return;
    this.#seen = look;
    if (season !== this.season) rememberSeason(this.id, [this.id, ...season.nights.map(({ id }) => id)]);
    this.season = season;
    reviewNotices([]);
    this.onlook();
  }

  /** Throws a refusal, for a form to show. */
  async send(...request) {
    const reply = await this.api.send(...request);
    // If this look fails, the next poll says so.
    await this.look().catch(() => {});
    return reply;
  }

  /** Shows a refusal, and then gives nothing. */
  attempt(...request) {
    return this.send(...request).catch(showRefusal);
  }

  /** A season has no volunteers. */
  get me() {
    return { role: this.api.token === adminKey() ? "admin" : "organizer" };
  }

  /** What each night is like. */
  get tournament() {
    return this.season.settings;
  }

  get members() {
    return [...this.season.members].sort((one, other) => one.name.localeCompare(other.name));
  }

  get unfinishedNights() {
    return this.season.nights.filter(({ status }) => status !== "finished");
  }

  address(place) {
    return address({ season: this.id, ...place });
  }
}
