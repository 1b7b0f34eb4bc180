// What goes where. A wall shows one or two panels that turn their own pages; a phone shows one, chosen by a tab.

import { fill, h, renew } from "../shared/dom.js";
import { entrantWords } from "../shared/entrants.js";
import { callsIn } from "../shared/following/calls.js";
import { showClock } from "../shared/following/phase.js";
import { Reveal } from "../shared/reveal/reveal.js";
import { aboutOf } from "./about.js";
import { bracketOf } from "./bracket.js";
import { Chime } from "./chime.js";
import { Finder, finderWords } from "./finder.js";
import { WALL_SIZED, fitNames } from "./fitting.js";
import { gamesOf } from "./games.js";
import { showHeadline } from "./headline.js";
import { Panel } from "./panel.js";
import { queueOf } from "./queue.js";
import { seatingOf } from "./seating.js";
import { standingsOf } from "./standings.js";

const TABS = { queue: "Queue", seating: "Seating", standings: "Standings", games: "Games", bracket: "Bracket", about: "About" };

// Before the first round, the seating gives way once in so many turns.
const TURNS_TO_AN_ABOUT = 3;

const element = (id) => document.getElementById(id);

export class Board {
  #state = null;
  #finder;
  #reveal;
  #panels = Object.fromEntries(Object.keys(TABS).map((key) => [key, new Panel(key)]));
  #chime = new Chime();
  #shown = [];
  /** Counts the panels that have had their turn, where several share a place. */
  #turns = 0;
  #tab = null;
  #chosenView;

  /** `view` is "wall" or "list". Without it, the size of the screen decides. */
  constructor(api, tournament, view) {
    this.#chosenView = view;
    this.#reveal = new Reveal(tournament);
    this.#finder = new Finder(api, tournament, () => this.#draw());
    addEventListener("resize", () => this.#draw());
    element("view").addEventListener("click", () => {
      this.#chosenView = this.isWall ? "list" : "wall";
      this.#draw();
    });
    this.#draw();
  }

  show(state) {
    this.#state = state;
    this.#reveal.follow(state, this.isWall);
    showHeadline(state);
    this.#chime.hear(state.queue, this.mine);
    this.tick();
    this.#draw();
  }

  tick() {
    if (this.#state) showClock(this.#state, this.mine);
  }

  turnPages() {
    if (!this.isWall) return;
    this.#shown.forEach((panel) => panel.turn());
    if (this.#shown.at(-1)?.isAtStart) this.#turns++;
    this.#draw();
  }

  /** The team that this device follows. A wall follows none. */
  get mine() {
    return this.isWall ? null : this.#finder.mine;
  }

  get state() {
    return this.#state;
  }

  get isWall() {
    return this.#chosenView ? this.#chosenView === "wall" : WALL_SIZED.matches;
  }

  #draw() {
    const [state, isWall] = [this.#state, this.isWall];
    document.documentElement.classList.toggle("wall", isWall);
    element("view").textContent = isWall ? finderWords(state?.tournament).find : "Projector view";
    element("view").hidden = !state || !(isWall || WALL_SIZED.matches);
    element("finder").hidden = element("tabs").hidden = isWall || !state;
    if (!state) return;

    const isBesideBracket = Boolean(state.bracket?.seeds.length);
    const view = { isWall, isBesideBracket, mine: this.mine, words: entrantWords(state.tournament) };
    const subjects = [queueOf, seatingOf, standingsOf, gamesOf, bracketOf, aboutOf].map((of) => of(state, view));
    if (!isWall) this.#finder.show(state);
    const chosen = isWall ? forWall(state, this.#turns, ...subjects) : [this.#byTab(subjects.filter(Boolean))];
    document.body.classList.toggle("compact", ["seating", "queue"].includes(chosen[0].key));
    for (const subject of chosen) this.#panels[subject.key].show(subject, !isWall);
    const panels = chosen.map(({ key }) => this.#panels[key]);
    if (panels.length !== this.#shown.length || panels.some((panel, place) => panel !== this.#shown[place])) {
      fill(element("panels"), panels.map((panel) => panel.element));
    }
    this.#shown = panels;
    if (isWall) fitNames(element("panels"));
  }

  #byTab(subjects) {
    const chosen = subjects.find(({ key }) => key === this.#tab) ?? subjects[0];
    const tab = ({ key }) => {
      const onclick = () => {
        this.#tab = key;
        this.#draw();
      };
      return h("button", { id: `tab-${key}`, "aria-pressed": key === chosen.key, onclick }, TABS[key]);
    };
    renew(element("tabs"), h("div", { class: "row" }, subjects.map(tab)));
    return chosen;
  }
}

function forWall(state, turns, queue, seating, standings, games, bracket, about) {
  const { final } = state.standings;
  if (queue) {
    // When most of the room is looking for its seats, as at the start, nothing else matters.
    if (seating && 2 * callsIn(state.queue).length > state.queue.playing.length) return [seating];
    const others = [bracket ?? standings, games, seating].filter(Boolean);
    return [queue, others[turns % others.length]];
  }
  if (seating) return about && !state.round && turns % TURNS_TO_AN_ABOUT === TURNS_TO_AN_ABOUT - 1 ? [about] : [seating];
  if (bracket) return final ? [about && turns % 2 ? about : bracket, standings] : [bracket];
  const isDone = state.tournament.status === "finished";
  return [standings, isDone || !games ? about : games].filter(Boolean);
}
