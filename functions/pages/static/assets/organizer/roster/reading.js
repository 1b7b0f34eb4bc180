// What the server makes of a roster under some choices: the teams that it found, or its refusal.

import { Refused } from "../../shared/api.js";

const PATIENT = { patience: 60_000 };

export class Reading {
  /** `state` is a tournament's or a season's. `source` is `{ file, typed }`. `choices` are the upload's query parameters. */
  constructor(state, source, choices) {
    Object.assign(this, { state, source, choices });
  }

  /** Where nothing is surely a row of headings, every row is read, so that no team is lost to a guess. */
  static async first(state, source, choices = {}) {
    const reading = await new Reading(state, source, choices).#tried();
    const isHeadless = reading.outline?.has_headings === false && choices.header_row == null;
    return isHeadless ? reading.choosing({ header_row: 0 }) : reading;
  }

  choosing(choices) {
    return new Reading(this.state, this.source, { ...this.choices, ...choices }).#tried();
  }

  /** With only these choices, and the rest worked out again. */
  afresh(choices) {
    return Reading.first(this.state, this.source, choices);
  }

  get outline() {
    return (this.found ?? this.problem).outline;
  }

  enter() {
    return this.state.send("POST", `/${this.state.rosterKey}?${this.#query}`, this.source.file, PATIENT);
  }

  get #query() {
    return new URLSearchParams(Object.entries(this.choices).filter(([, value]) => value != null));
  }

  async #tried() {
    const { api, rosterKey } = this.state;
    try {
      const found = await api.send("POST", `/${rosterKey}?dry_run=true&${this.#query}`, this.source.file, PATIENT);
      this.found = { ...found, teams: found[rosterKey] };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.problem = error.problem;
    }
    return this;
  }
}
