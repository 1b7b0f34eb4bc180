// Drawing the team's page, and its two actions: checking in and cancelling.

import { Refused } from "../shared/api.js";
import { named, renew } from "../shared/dom.js";
import { absorbSecondTap, absorbSecondTapBehind } from "../shared/double-tap.js";
import { showClock } from "../shared/following/phase.js";
import { isEnded } from "../shared/signup-words.js";
import { championCard, entryCard, playCard, resultsCard } from "./cards.js";
import { isOver } from "./pace.js";

const element = (id) => document.getElementById(id);
const show = (id, card) => (card ? renew(element(id), card) : element(id).replaceChildren());
const explain = (error) => (error instanceof Refused ? error.message : "There was no answer. Try again, or tell the organizer.");

export class Page {
  #day;
  #checkIn = { start: (click) => this.#startCheckIn(click), isBusy: false, problem: "" };

  constructor(day) {
    this.#day = day;
    element("link").value = location.href;
    element("link").addEventListener("focus", ({ target }) => target.select());
    element("cancel").addEventListener("click", (click) => this.#askToCancel(click));
    element("stay").addEventListener("click", () => element("leaving").close());
    element("leave").addEventListener("click", () => this.#cancel());
    element("leaving").addEventListener("click", absorbSecondTapBehind);
  }

  draw() {
    const day = this.#day;
    const { tournament } = day.state;
    document.title = `${day.name} · ${tournament.name}`;
    renew(element("name"), named(day.name));
    renew(element("event"), named(tournament.name));
    show("champion", championCard(day));
    show("entry", entryCard(day, this.#checkIn));
    show("team", playCard(day));
    show("results", resultsCard(day));
    element("alerts").hidden = element("cancel").hidden = isOver(day);
    element("scoreboard").href = `scoreboard#tournament=${tournament.id}`;
    element("more").hidden = false;
    this.tick();
  }

  /** Before play there is no clock, and the start may be weeks away. */
  tick() {
    const { signup, state } = this.#day;
    if (!state) return;
    element("phase").hidden = element("clock").hidden = !state.round || isEnded(signup);
    showClock(state, signup.team);
  }

  async #startCheckIn(click) {
    absorbSecondTap(click);
    if (this.#checkIn.isBusy) return;
    Object.assign(this.#checkIn, { isBusy: true, problem: "" });
    this.draw();
    const problem = await this.#day.entry.checkIn().then(() => "", explain);
    Object.assign(this.#checkIn, { isBusy: false, problem });
    this.draw();
  }

  #askToCancel(click) {
    const { signup, state, place } = this.#day;
    const [isPlaying, hasPlace] = [state.round && place, signup.status === "accepted"];
    const means = isPlaying
      ? `${signup.single ? "You and your partner" : "You"} leave the tournament, and forfeit any game that you are playing.`
      : `You give up your ${hasPlace ? "place" : "turn"}, and someone else may take it.`;
    element("leaving-means").textContent = `${means} You cannot undo it from this page.`;
    element("leaving-problem").textContent = "";
    element("leaving").showModal();
    absorbSecondTap(click);
  }

  async #cancel() {
    element("leave").disabled = true;
    const problem = await this.#day.entry.cancel().then(() => "", explain);
    element("leave").disabled = false;
    element("leaving-problem").textContent = problem;
    if (!problem) element("leaving").close();
    this.draw();
  }
}
