// The form. Once Sign up is pressed, it sends until the server answers, even after a reload.

import { Refused } from "../shared/api.js";
import { fill, named } from "../shared/dom.js";
import { isIndividual } from "../shared/entrants.js";
import { sleep } from "../shared/polling.js";
import { twoNamesIn } from "../shared/two-names.js";

const LONGEST_WAIT_SECONDS = 15;
const NO_ANSWER = "No answer yet. Keep this page open: it goes on trying, and you will be signed up only once.";

const element = (id) => document.getElementById(id);

export class Form {
  #form = element("form");
  #draft;
  #onSignup;
  #isForTeams = true;
  #action = "Sign up";

  constructor(draft, onSignup) {
    [this.#draft, this.#onSignup] = [draft, onSignup];
    this.#form.addEventListener("input", () => {
      this.#askIfTwo(null);
      if (!draft.isUnanswered) draft.type(this.#fields);
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (draft.isUnanswered) return;
      if (this.#twoNames) this.#askIfTwo(this.#twoNames);
      else this.#submit();
    });
    element("as-one").addEventListener("click", () => this.#submit());
    element("as-two").addEventListener("click", () => {
      [element("player").value, element("partner").value] = this.#twoNames;
      this.#submit();
    });
    this.#draw();
    if (draft.isUnanswered) this.#send();
  }

  /** Whether it has something to say, and so must stay in view though sign-up has closed. */
  get isBusy() {
    return this.#draft.isUnanswered || Boolean(element("problem").textContent);
  }

  suit(tournament, { places_left }) {
    this.#isForTeams = !isIndividual(tournament);
    for (const field of this.#form.querySelectorAll(".for-teams")) field.hidden = !this.#isForTeams;
    this.#action = places_left === 0 ? "Sign up for the waiting list" : "Sign up";
    this.#drawButton();
  }

  get #fields() {
    return Object.fromEntries(new FormData(this.#form));
  }

  get #body() {
    const given = (name) => this.#fields[name].trim() || undefined;
    const [partner, name] = this.#isForTeams ? [given("partner"), given("team")] : [];
    return { players: [given("player"), partner].filter(Boolean), name, contact: given("contact") };
  }

  get #twoNames() {
    const { player, partner } = this.#fields;
    return this.#isForTeams && !partner.trim() ? twoNamesIn(player) : null;
  }

  /** The question takes the place of Sign up. Null puts it away. */
  #askIfTwo(names) {
    [element("two-names").hidden, element("send").hidden] = [!names, Boolean(names)];
    if (!names) return;
    fill(element("two-names-question"), "Are ", named(names[0]), " and ", named(names[1]), " two players?");
    element("two-names").focus();
  }

  #submit() {
    this.#askIfTwo(null);
    this.#draft.type(this.#fields);
    this.#draft.submit(this.#body);
    this.#send();
  }

  async #send() {
    this.#draw();
    for (let tries = 1; this.#draft.isUnanswered; tries++) {
      const outcome = await this.#draft.send().then((signup) => ({ signup }), (error) => ({ error }));
      this.#draw(outcome.error);
      if (outcome.signup) this.#onSignup(outcome.signup);
      else if (this.#draft.isUnanswered) await sleep(Math.min(tries, LONGEST_WAIT_SECONDS) * (0.5 + Math.random()));
    }
  }

  #draw(error) {
    const { fields, isUnanswered } = this.#draft;
    for (const input of this.#form.querySelectorAll("input")) {
      [input.value, input.readOnly] = [fields[input.name] ?? "", isUnanswered];
    }
    element("problem").textContent = error ? explain(error) : "";
    element("problem").classList.toggle("bad", error instanceof Refused);
    this.#drawButton();
  }

  #drawButton() {
    element("send").textContent = this.#draft.isUnanswered ? "Sending…" : this.#action;
    element("send").setAttribute("aria-disabled", this.#draft.isUnanswered);
  }
}

function explain(error) {
  if (!(error instanceof Refused)) return NO_ANSWER;
  return [401, 403].includes(error.status) ? "This sign-up link no longer works. Ask the organizer for the new one." : error.message;
}
