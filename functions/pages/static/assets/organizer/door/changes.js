// Changes made at the door. A tap shows at once, the latest change can be undone, and one that may not have arrived is kept.

import { Refused, newKey } from "../../shared/api.js";
import { h, named } from "../../shared/dom.js";
import { notice, showRefusal } from "../notices.js";
import { button, namesOf } from "../parts.js";
import { DoneChange } from "./done-change.js";
import { pathOf } from "./signups.js";

const overlap = (one, other) => one.signup.id === other.signup.id && Object.keys(one.patch).some((key) => key in other.patch);

export class Changes {
  /** Called whenever what the door should show has changed. */
  onchange = () => {};
  #underWay = [];
  #unsaved = [];
  #latest = null;

  constructor(state) {
    this.state = state;
  }

  /** The sign-up as it will be once the taps under way are saved. `saving` has the keys that they change. */
  laidOver(signup) {
    const patch = Object.assign({}, ...this.#underWay.filter((each) => each.signup.id === signup.id).map(({ patch }) => patch));
    return { ...signup, ...patch, saving: Object.keys(patch) };
  }

  /** `words` say what it does, as in "checked in". */
  tap(signup, patch, words) {
    return this.#deliver({ signup, patch, words, key: newKey() });
  }

  /** For a form, which shows a refusal itself. */
  async send(signup, patch, words, options) {
    const before = await this.state.readDoor();
    await this.state.send("PATCH", pathOf(signup), patch, options);
    this.#unsaved = this.#unsaved.filter((each) => !overlap(each, { signup, patch }));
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
    this.#unsaved = this.#unsaved.filter((each) => !overlap(each, change));
    this.#underWay.push(change);
    this.say(null);
    await this.send(signup, patch, words, { key }).catch((error) => (error instanceof Refused ? showRefusal(error) : this.#unsaved.push(change)));
    this.#underWay = this.#underWay.filter((each) => each !== change);
    this.onchange();
  }

  /** What is not saved, and the latest change with its Undo. */
  report() {
    const unsaved = (change) => {
      const discard = () => {
        this.#unsaved = this.#unsaved.filter((each) => each !== change);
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
    return [this.#unsaved.map(unsaved), words && h("p", { class: "latest" }, h("span", null, words), undo && button("Undo", onundo))];
  }
}
