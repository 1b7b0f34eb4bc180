// A knockout's bracket: each side of it apart, with a column for each round.

import { columnName, gamesToShow } from "../shared/bracket.js";
import { figure, h, named } from "../shared/dom.js";
import { matchLength, matchScore, matchState } from "../shared/matches.js";
import { badge, card } from "./parts.js";

const SIDES = [
  [null, ["winners", "final", "second_final", "third_place"]],
  ["Losers’ side", ["losers"]],
  ["Consolation", ["consolation"]],
];

export function bracketCard(state, bracket) {
  const shown = gamesToShow(bracket, state.tournament).filter(({ entrants }) => !entrants.every(({ empty }) => empty));
  if (!shown.length) return null;
  const side = ([title, parts]) => {
    const matches = shown.filter(({ part }) => parts.includes(part));
    const rounds = [...new Set(matches.map(({ bracket_round }) => bracket_round))];
    const inRound = (round) => matches.filter(({ bracket_round }) => bracket_round === round);
    const columns = rounds.map((round) => column(state, inRound(round)));
    const id = `bracket-${parts[0]}`;
    return columns.length > 0 && [title && h("h3", null, title), h("div", { class: "bracket scrolls", id, tabindex: 0 }, columns)];
  };
  return card("Bracket", h("div", { class: "stack", id: "bracket" }, SIDES.map(side)));
}

/** The match for third place shares the final's column, under its own name. */
function column(state, matches) {
  const headed = (each, place) => [
    each.name !== matches[place - 1]?.name && h("h3", { class: "muted" }, columnName([each])),
    match(state, each),
  ];
  return h("div", { class: "stack" }, matches.map(headed));
}

function match(state, { id, round, table, best_of, legs, entrants, winner }) {
  const stage = state.tournament.stages.at(-1);
  const by = stage.match_by;
  const isLong = best_of > 1 && !entrants.some(({ empty }) => empty);
  const played = isLong ? legs.filter(({ scores }) => scores) : [];
  const isDisqualified = (team) => state.team(team?.id)?.status === "disqualified";
  const side = ({ team, empty, score, ...tally }) =>
    h(
      "div",
      { class: `side ${team && team.id === winner?.id && !isDisqualified(team) ? "won" : ""}` },
      team ? named(team.name) : h("span", { class: "muted" }, empty ? "Bye" : "To be decided"),
      isDisqualified(team) && badge("Disqualified", "warn"),
      h("b", null, figure(played.length ? matchScore(by, tally) : score)),
    );
  const small = (...words) => h("small", { class: "muted" }, words);
  // Until a match is drawn, its round supposes that every earlier game is needed.
  const mayComeSooner = !stage.tables && !table && !winner && (stage.best_of > 1 || stage.buy_back);
  const atTable = table && state.game(round, table)?.at_table;
  const where = [`${mayComeSooner ? "By round" : "Round"} ${round}`, atTable && `table ${atTable}`].filter(Boolean).join(", ");
  const leg = ({ scores, status }, place) =>
    small(`Game ${place + 1}: ${scores.map(figure).join(" to ")}`, status !== "final" && " so far");
  const link = table && { id: `match-${id}`, href: state.address({ tab: "game", round, table }) };
  return h(
    table ? "a" : "div",
    { class: "card match", ...link },
    small(where, isLong && ` · ${matchLength({ best_of, by })}`),
    entrants.map(side),
    played.map(leg),
    played.some(({ status }) => status === "final") && h("small", null, matchState(by, entrants, winner)),
  );
}
