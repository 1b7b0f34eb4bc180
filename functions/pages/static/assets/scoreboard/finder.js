// A team or a person is found once, and from then on this device shows their place, their table and who is next.

import { h, named, renew } from "../shared/dom.js";
import { entrantWords, isIndividual } from "../shared/entrants.js";
import { fixturesOf } from "../shared/following/fixtures.js";
import { recordOf } from "../shared/following/record.js";
import { search, wordsOf } from "../shared/search.js";
import { recall, remember } from "../shared/storage.js";

const MATCHES_SHOWN = 8;

const element = (id) => document.getElementById(id);

export const finderWords = (tournament) =>
  isIndividual(tournament) ? { find: "Find your name", hint: "Your name" } : { find: "Find your team", hint: "Team or player’s name" };

export class Finder {
  #keptAs;
  #redraw;
  #api;
  #players = new Map();
  #hasAskedForPlayers = false;
  #tournament;

  constructor(api, tournament, redraw) {
    this.#api = api;
    this.#keptAs = `spadeboard-team-${tournament}`;
    this.#redraw = redraw;
    this.mine = recall(this.#keptAs);
    element("query").addEventListener("input", () => this.#type());
    // On the way down, Enter would also press the button that takes the focus.
    element("query").addEventListener("keyup", ({ key, isComposing }) => key === "Enter" && !isComposing && this.#chooseOnlyMatch());
  }

  show(state) {
    this.#tournament = state.tournament;
    const { find, hint } = finderWords(state.tournament);
    [element("query").labels[0].textContent, element("query").placeholder] = [find, hint];
    const places = state.standings.standings;
    const place = places.find(({ team }) => team.id === this.mine);
    element("search").hidden = Boolean(place);
    renew(element("matches"), this.#matches(places));
    renew(element("team"), h("div", { class: "stack" }, place && this.#card(place, state)));
  }

  /** The standings do not name a team's players, so they are read once for each search. */
  async #type() {
    this.#redraw();
    if (!element("query").value) this.#hasAskedForPlayers = false;
    else if (!this.#hasAskedForPlayers && !isIndividual(this.#tournament)) await this.#readPlayers();
  }

  async #readPlayers() {
    this.#hasAskedForPlayers = true;
    try {
      const { teams } = await this.#api.get("/teams");
      this.#players = new Map(teams.map(({ id, players }) => [id, players]));
      this.#redraw();
    } catch {
      this.#hasAskedForPlayers = false;
    }
  }

  #matches(places) {
    const words = wordsOf(element("query").value);
    const teams = words.length ? places.map(({ team }) => team) : [];
    const found = search(words, teams, ({ id }) => this.#players.get(id) ?? []);
    const choice = ({ team, players }) =>
      h(
        "button",
        { id: `team-${team.id}`, onclick: () => this.#choose(team.id) },
        named(team.name),
        players.map((player) => h("small", null, named(player))),
      );
    const { one, many } = entrantWords(this.#tournament);
    const nothing = this.#players.size ? "No team or player has that name." : `No ${one} has that name.`;
    return h(
      "div",
      { class: "stack" },
      found.slice(0, MATCHES_SHOWN).map(choice),
      found.length > MATCHES_SHOWN && h("p", null, `${found.length} ${many} match. Keep typing.`),
      words.length > 0 && !found.length && h("p", null, nothing),
    );
  }

  #chooseOnlyMatch() {
    const choices = element("matches").querySelectorAll("button");
    if (choices.length === 1) choices[0].click();
  }

  #choose(team) {
    this.mine = team;
    remember(this.#keptAs, team);
    element("query").value = "";
    this.#hasAskedForPlayers = false;
    this.#redraw();
    element(team ? "change" : "query").focus();
  }

  #card(place, state) {
    const change = h("button", { id: "change", onclick: () => this.#choose(null) }, `Change ${entrantWords(state.tournament).one}`);
    return [
      h("div", { class: "top" }, h("h2", null, named(place.team.name)), change),
      h("p", null, recordOf(place, state)),
      fixturesOf(place, state),
    ];
  }
}
