// A knockout's bracket, a column for each round.

import { gamesToShow } from "../shared/bracket.js";
import { figure, h, named } from "../shared/dom.js";
import { badge, card } from "./parts.js";

const PARTS = { losers: "Losers’ side", final: "Final", second_final: "Second final" };

export function bracketCard(state, bracket) {
  const played = gamesToShow(bracket, state.tournament).filter(({ entrants }) => !entrants.every(({ empty }) => empty));
  if (!played.length) return null;
  const column = (number) =>
    h(
      "div",
      { class: "stack" },
      h("h3", null, `Round ${number}`),
      played.filter(({ round }) => round === number).map((game) => match(state, game)),
    );
  const rounds = [...new Set(played.map(({ round }) => round))];
  return card("Bracket", h("div", { class: "bracket scrolls", id: "bracket", tabindex: 0 }, rounds.map(column)));
}

function match(state, { id, part, round, table, entrants, winner }) {
  const isDisqualified = (team) => state.team(team?.id)?.status === "disqualified";
  const side = ({ team, empty, score }) =>
    h(
      "div",
      { class: `side ${team && team.id === winner?.id && !isDisqualified(team) ? "won" : ""}` },
      team ? named(team.name) : h("span", { class: "muted" }, empty ? "Bye" : "To be decided"),
      isDisqualified(team) && badge("Disqualified", "warn"),
      h("b", null, figure(score)),
    );
  const where = h("small", { class: "muted" }, [PARTS[part], table && `Table ${table}`].filter(Boolean).join(", "));
  const link = table && { id: `match-${id}`, href: state.address({ tab: "game", round, table }) };
  return h(table ? "a" : "div", { class: "card match", ...link }, where, entrants.map(side));
}
