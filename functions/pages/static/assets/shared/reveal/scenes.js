// What each step of a reveal looks like. A name is not in the page until its turn has come.

import { h, named } from "../dom.js";
import { championTitle, ordinal, rankingFigure } from "../places.js";
import { LADDER } from "./steps.js";

const MOST_NAMED = 6;
const ROWS_A_COLUMN = 8;
const SUITS = "♠♥♦♣";
const FALLING_SUITS = 40;

/** `[what is announced, what is only shown beside it]`. */
export function sceneOf(step, state) {
  const { kind, places } = step;
  if (kind === "opening") return [opening(state)];
  if (kind === "field") return [field(places, state)];
  const isWon = kind === "place" && places[0].rank === 1;
  return [spotlight(step, state), [ladder(step, state), isWon && state.standings.final && fallingSuits()]];
}

export const titleOf = ({ tournament }) => (tournament.status === "finished" ? "The final results" : "The standings so far");

const opening = (state) =>
  h("div", { class: "spotlight" }, h("p", { class: "emblem", "aria-hidden": true }, "♠"), h("h2", null, titleOf(state)), h("p", null, "From last place to first"));

const recordOf = ({ wins, losses, ties }) => [wins, losses, ...(ties ? [ties] : [])].join("–");

const line = (place, { tournament }, look) =>
  h("li", { class: look }, h("b", null, place.rank), named(place.team.name), h("span", null, rankingFigure(tournament)?.of(place) ?? recordOf(place)));

function field(places, state) {
  const [best, worst] = [places[0].rank, places.at(-1).rank];
  const list = h("ul", null, places.map((place, index) => withProperties(line(place, state), { turn: (places.length - index) / places.length })));
  const columns = Math.ceil(places.length / ROWS_A_COLUMN);
  return h(
    "div",
    { class: "field" },
    h("h2", null, best === worst ? `${ordinal(best)} place` : `${ordinal(worst)} to ${ordinal(best)}`),
    withProperties(list, { columns, rows: Math.ceil(places.length / columns) }),
  );
}

function spotlight({ kind, places }, { tournament, standings }) {
  const [{ rank }] = places;
  const isTitle = rank === 1 && standings.final;
  const title = isTitle ? championTitle(tournament, places) : `${places.length > 1 ? "Joint " : ""}${ordinal(rank)} place`;
  if (kind === "suspense")
    return h("div", { class: "spotlight" }, h("h2", null, `${title}…`), h("p", { class: "emblem waiting", "aria-hidden": true }, "♠"));
  const deciding = rankingFigure(tournament);
  const letters = places.slice(0, MOST_NAMED).reduce((count, { team }) => count + Math.max(16, team.name.length), 0);
  const [first] = places;
  const names = h("div", { class: "names" }, places.slice(0, MOST_NAMED).map(({ team }) => h("strong", null, named(team.name))));
  return h(
    "div",
    { class: rank === 1 ? "spotlight first" : "spotlight" },
    h("h2", null, title),
    withProperties(names, { scale: Math.min(1, Math.sqrt(20 / letters)) }),
    places.length > MOST_NAMED && h("p", null, `and ${places.length - MOST_NAMED} more`),
    h("p", null, [deciding?.unit && `${deciding.of(first)} ${deciding.unit}`, places.length === 1 && `${first.wins} won, ${first.losses} lost`].filter(Boolean).join(" · ")),
  );
}

function ladder({ kind, places: [{ rank }] }, state) {
  const rung = (place) => {
    if (place.rank < rank || (place.rank === rank && kind === "suspense")) return h("li", { class: "untold", "aria-hidden": true });
    return line(place, state, place.rank === rank ? "latest" : null);
  };
  const top = state.standings.standings.filter((place) => place.rank).slice(0, LADDER);
  return h("ul", { class: "ladder", "aria-label": "The top places" }, top.map(rung));
}

function fallingSuits() {
  const suit = (_, index) => withProperties(h("i", null, SUITS[index % SUITS.length]), { across: index / FALLING_SUITS, turn: Math.random() });
  return h("div", { class: "falling", "aria-hidden": true }, Array.from({ length: FALLING_SUITS }, suit));
}

function withProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}
