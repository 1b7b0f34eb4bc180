// A change to one sign-up, with what it did to others, so that all of it can be undone.

import { isAccepted, partnerOf, pathOf } from "./signups.js";

export class DoneChange {
  /** `before` and `after` are the whole list. */
  constructor(signup, patch, before, after) {
    this.signup = signup;
    this.asItWas = Object.fromEntries(Object.keys(patch).map((key) => [key, signup[key]]));
    const givesUpPlace = "status" in patch && isAccepted(signup);
    const waited = new Set(before.signups.filter(({ status }) => status === "waitlisted").map(({ id }) => id));
    this.movedUp = givesUpPlace ? after.signups.filter((each) => waited.has(each.id) && isAccepted(each)) : [];
    this.partner = givesUpPlace && partnerOf(signup, before.signups);
    // A team that was typed with no players cannot go back to having none.
    this.canBeUndone = this.asItWas.players?.length !== 0;
  }

  async undo(state) {
    // Where others are to give the place back, a warning that too many have one would be wrong at once.
    const restored = await (this.movedUp.length ? state.api : state).send("PATCH", pathOf(this.signup), this.asItWas);
    for (const each of this.movedUp) await state.send("PATCH", pathOf(each), { status: "waitlisted" });
    if (this.partner && restored.team == null && state.inCharge)
      await state.send("POST", "/signups/pairs", { pairs: [[restored.id, this.partner.id]] });
  }
}
