// Changes made at the door. A tap shows at once, the latest change can be undone, and one that may not have arrived is kept.

import { Refused, newKey } from "../../shared/api.js";
import { h, named } from "../../shared/dom.js";
import { notice, showRefusal } from "../notices.js";
import { button, namesOf } from "../parts.js";
import { DoneChange } from "./done-change.js";
import { isAccepted, pathOf, placesFor } from "./signups.js";
import { toDoor } from "./terms.js";
import { Unsaved } from "./unsaved.js";

const MOST_NAMED = 4;
const kept = new WeakMap();

/** A tournament has one set, so that Undo and the taps under way outlast a visit to another tab. */
export function changesOf(state) {
  if (!kept.has(state)) kept.set(state, new Changes(state));
  return kept.get(state);
}

class Changes {
  /** Called whenever what the door should show has changed. */
  onchange = () => {};
  #underWay = [];
  #unsaved;
  #latest = null;

  constructor(state) {
    this.state = state;
    this.#unsaved = new Unsaved(state.id);
  }

  /** The sign-up as it will be once the taps under way are saved. `saving` has the keys that they change. */
  laidOver(signup) {
    const patch = Object.assign({}, ...this.#underWay.filter((each) => each.signup.id === signup.id).map(({ patch }) => patch));
    return { ...signup, ...patch, saving: Object.keys(patch) };
  }

  /** Once the taps under way are saved. */
  get placesLeft() {
    const { places_left, signups = [] } = this.state.door ?? {};
    const entering = signups.filter((signup) => !isAccepted(signup) && isAccepted(this.laidOver(signup)));
    return entering.reduce((left, signup) => left - placesFor(signup), places_left ?? Infinity);
  }

  /** `words` say what it does, as in "checked in". */
  tap(signup, patch, words) {
    return this.#deliver({ signup, patch, words, key: newKey() });
  }

  /** For a form, which shows a refusal itself. */
  async send(signup, patch, words, options) {
    const before = await this.state.readDoor();
    await this.state.send("PATCH", pathOf(signup), patch, options);
    this.#unsaved.forgetLike({ signup, patch });
    const change = new DoneChange(signup, patch, before, this.state.door ?? before);
    const undo = async () => {
      await change.undo(this.state);
      this.say([named(signup.name), ": undone."]);
    };
    const movedUp = change.movedUp.length > 0 && [" Up from the waiting list: ", namesOf(change.movedUp), "."];
    this.say([named(signup.name), `: ${words}.`, movedUp], change.canBeUndone && undo);
  }

  say(words, undo) {
    this.#latest = words && { words, undo };
    this.onchange();
  }

  async #deliver(change) {
    const { signup, patch, words, key } = change;
    this.#unsaved.add(change);
    this.#underWay.push(change);
    this.say(null);
    await this.send(signup, patch, words, { key }).catch((error) => {
      if (!(error instanceof Refused)) return;
      this.#unsaved.forget(change);
      showRefusal(error);
    });
    this.#underWay = this.#underWay.filter((each) => each !== change);
    this.onchange();
  }

  /** Call it with each list that is read. */
  compareWith({ signups }) {
    this.#unsaved.forgetThoseIn(signups);
  }

  /** For whoever is about to start a round: the taps that the server has not answered, in any tab of this browser. */
  warning() {
    this.#unsaved.takeInOtherTabs();
    if (this.state.door) this.compareWith(this.state.door);
    const { taps } = this.#unsaved;
    const said = taps.slice(0, MOST_NAMED).map(({ signup, words }) => [" ", named(signup.name), `, ${words}.`]);
    const more = taps.length > MOST_NAMED && ` And ${taps.length - MOST_NAMED} more.`;
    const back = { label: "Go to the door", act: () => (toDoor(this.state), this.onchange()) };
    return taps.length > 0 && notice(["Not saved at the door:", said, more], "bad", [back]);
  }

  /** What is not saved, and the latest change with its Undo. */
  report() {
    const unsaved = (change) => {
      const discard = () => {
        this.#unsaved.forget(change);
        this.onchange();
      };
      return notice(["Not saved: ", named(change.signup.name), `, ${change.words}.`], "bad", [
        { label: "Try again", act: () => this.#deliver(change) },
        { label: "Discard", act: discard },
      ]);
    };
    const { words, undo } = this.#latest ?? {};
    const onundo = async ({ target }) => {
      target.disabled = true;
      await undo().catch(showRefusal);
      target.disabled = false;
    };
    const failed = this.#unsaved.taps.filter(({ key }) => !this.#underWay.some((each) => each.key === key));
    return [failed.map(unsaved), words && h("p", { class: "latest" }, h("span", null, words), undo && button("Undo", onundo))];
  }
}
