// When hidden results are revealed, this covers the page. A projector plays them from last place to first, and a phone asks first.

import { fill, h, named } from "../dom.js";
import { recall, remember } from "../storage.js";
import { sceneOf, titleOf } from "./scenes.js";
import { stepsOf } from "./steps.js";

// A presenter's clicker sends Page Down and Page Up.
const MOVES = { " ": 1, Enter: 1, ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

export class Reveal {
  #keptAs;
  /** Whether this device has seen the results hidden, and has yet to see them revealed. It outlasts a reload. */
  #isAwaited;
  #state;
  #dialog = null;
  #announced = h("div", { class: "announced", "aria-live": "polite" });
  #beside = h("div", { class: "beside" });
  #controls = h("div", { class: "controls" });
  /** The step that is up, or null while a phone is asking. */
  #index = null;
  #isPaused = false;
  #timer;

  constructor(tournament) {
    this.#keptAs = `spadeboard-hidden-${tournament}`;
    this.#isAwaited = Boolean(recall(this.#keptAs));
  }

  /** Call it with each state that the page is about to draw. */
  follow(state, playsUnasked = false) {
    this.#state = state;
    // The tournament and the standings are read apart, and either may be the first to tell of the reveal.
    const isHidden = state.standings.hidden_from_round && state.tournament.hide_from_round;
    if (isHidden) {
      this.#leave();
      this.#await(true);
    } else if (this.#isAwaited && !this.#dialog) {
      this.#open();
      if (playsUnasked) this.#play();
      else this.#ask();
    }
  }

  #await(isAwaited) {
    this.#isAwaited = isAwaited;
    remember(this.#keptAs, isAwaited || null);
  }

  #open() {
    const oncancel = () => this.#end();
    const onclick = ({ target }) => this.#index !== null && !target.closest("button") && this.#move(1);
    const onkeydown = (event) => this.#press(event);
    const name = h("p", { class: "whose" }, named(this.#state.tournament.name));
    const attributes = { id: "reveal", "aria-label": "The results", tabindex: -1, oncancel, onclick, onkeydown };
    this.#dialog = h("dialog", attributes, name, h("div", { class: "scene" }, this.#announced, this.#beside), this.#controls);
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#dialog.focus();
  }

  #ask() {
    const choices = [
      h("button", { id: "reveal-watch", class: "bright", onclick: () => this.#play() }, "Watch here, from last to first"),
      h("button", { id: "reveal-show", onclick: () => this.#end() }, "Show the results now"),
    ];
    const words = h("p", null, "They are being revealed on the big screen. This page will not spoil them until you ask.");
    fill(this.#announced, h("div", { class: "spotlight asking" }, h("h2", null, `${titleOf(this.#state)} are in`), words, choices));
    fill(this.#beside);
    fill(this.#controls);
  }

  #play() {
    [this.#index, this.#isPaused] = [0, false];
    const pause = h("button", { id: "reveal-pause", "aria-pressed": false, onclick: () => this.#pause() }, "Pause");
    fill(
      this.#controls,
      h("small", null, "Tap, or press Space, to go on"),
      pause,
      h("button", { id: "reveal-skip", onclick: () => this.#end() }, "Skip"),
    );
    this.#dialog.focus();
    this.#move(0);
  }

  #press(event) {
    if (this.#index === null || event.ctrlKey || event.metaKey || event.altKey) return;
    const isForButton = event.target.closest("button") && [" ", "Enter"].includes(event.key);
    if (event.key.toLowerCase() === "p") this.#pause();
    if (!MOVES[event.key] || isForButton) return;
    event.preventDefault();
    // A key that is held down would run through the winners.
    if (!event.repeat) this.#move(MOVES[event.key]);
  }

  #pause() {
    this.#isPaused = !this.#isPaused;
    document.getElementById("reveal-pause").setAttribute("aria-pressed", this.#isPaused);
    this.#dialog.focus();
    this.#wait(this.#steps[this.#index]);
  }

  /** From the latest standings, so that a correction made meanwhile is not announced wrongly. */
  get #steps() {
    return stepsOf(this.#state.standings.standings);
  }

  #move(by) {
    // Until the standings have caught up, they are those from before the hidden rounds.
    this.#index = this.#state.standings.hidden_from_round ? 0 : Math.max(0, this.#index + by);
    const step = this.#steps[this.#index];
    if (!step) return this.#end();
    const [announced, beside] = sceneOf(step, this.#state);
    this.#dialog.style.setProperty("--seconds", step.seconds);
    fill(this.#announced, announced);
    fill(this.#beside, beside);
    this.#wait(step);
  }

  #wait(step) {
    clearTimeout(this.#timer);
    if (!this.#isPaused) this.#timer = setTimeout(() => this.#move(1), 1000 * (step?.seconds ?? 0));
  }

  #end() {
    this.#await(false);
    this.#leave();
  }

  #leave() {
    clearTimeout(this.#timer);
    this.#dialog?.remove();
    [this.#dialog, this.#index] = [null, null];
  }
}
