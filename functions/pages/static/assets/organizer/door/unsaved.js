// The taps that the server has not answered. The browser keeps them, so that they outlast a reload.

import { recall, remember } from "../../shared/storage.js";

const overlap = (one, other) => one.signup.id === other.signup.id && Object.keys(one.patch).some((key) => key in other.patch);

export class Unsaved {
  /** Each is `{signup, patch, words, key}`. */
  taps;
  #keptAs;

  constructor(tournament) {
    this.#keptAs = `spadeboard-door-${tournament}`;
    this.taps = recall(this.#keptAs) ?? [];
  }

  /** It takes the place of earlier taps on the same thing. Contacts, notes and tokens are not kept. */
  add(tap) {
    const { id, name, status, team, checked_in, paid_cents } = tap.signup;
    this.forgetLike(tap);
    this.#change((taps) => [...taps, { ...tap, signup: { id, name, status, team, checked_in, paid_cents } }]);
  }

  takeInOtherTabs() {
    const theirs = (recall(this.#keptAs) ?? []).filter((tap) => !this.taps.some((each) => overlap(each, tap)));
    this.taps = [...this.taps, ...theirs];
  }

  forget({ key }) {
    this.#change((taps) => taps.filter((each) => each.key !== key));
  }

  forgetLike(change) {
    this.#change((taps) => taps.filter((each) => !overlap(each, change)));
  }

  /** Only the answer was lost, or someone else has done the same. */
  forgetThoseIn(signups) {
    const isDone = ({ signup, patch }) =>
      signups.some((each) => each.id === signup.id && Object.entries(patch).every(([key, value]) => each[key] === value));
    for (const tap of this.taps.filter(isDone)) this.forget(tap);
  }

  /** What is stored may hold another tab's taps too. */
  #change(edit) {
    this.taps = edit(this.taps);
    const stored = edit(recall(this.#keptAs) ?? []);
    remember(this.#keptAs, stored.length ? stored : null);
  }
}
