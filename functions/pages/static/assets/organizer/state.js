// One tournament as the page knows it, and the way to change it.

import { Api, siteUrl } from "../shared/api.js";
import { whole } from "../shared/paging.js";
import { address, tokenFor } from "./keys.js";
import { showRefusal, showWarnings } from "./notices.js";

export class TournamentState {
  #looks = 0;
  #busy = false;

  /** `onlook` is awaited after each look at the server. */
  constructor(id, onlook) {
    Object.assign(this, {
      id,
      onlook,
      api: new Api(`v1/tournaments/${encodeURIComponent(id)}`, tokenFor(id)),
    });
  }

  async look() {
    const look = ++this.#looks;
    const reads = ["/me", "", "/teams"].map((path) => this.api.get(path));
    const [me, tournament, { teams }, { rounds }] = await Promise.all([
      ...reads,
      whole(this.api, "/rounds", "rounds"),
    ]);
    // An answer from before a change must not undo the one from after it.
    if (look < (this.seen ?? 0)) return;
    Object.assign(this, { me, tournament, teams, rounds, seen: look });
    await this.onlook();
  }

  /** Throws a refusal, for a form to show. */
  async send(...request) {
    const reply = await this.api.send(...request);
    showWarnings(reply);
    // The change is made. If the look fails, the next poll says so.
    await this.look().catch(() => {});
    return reply;
  }

  /** Shows a refusal, and then gives nothing. */
  attempt(...request) {
    return this.send(...request).catch(showRefusal);
  }

  /** For a button, whose double click counts once. */
  async press(...request) {
    if (this.#busy) return;
    this.#busy = true;
    return this.attempt(...request).finally(() => (this.#busy = false));
  }

  get inCharge() {
    return ["admin", "organizer"].includes(this.me.role);
  }

  may(role) {
    return this.inCharge || this.me.role === role;
  }

  get playing() {
    return this.teams.filter((team) => team.status === "active");
  }

  round(number) {
    return this.rounds.find((round) => round.number === Number(number));
  }

  address(place) {
    return address({ tournament: this.id, ...place });
  }

  printout(sheet) {
    return siteUrl("print") + this.address({ sheet, ...(sheet === "cards" && { token: this.api.token }) });
  }
}
