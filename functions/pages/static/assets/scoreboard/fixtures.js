// Where one team plays now and next, or why it does not.

import { figure, h, named } from "../shared/dom.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { isInPlay } from "./games.js";

const WHY_AWAY = { absent: "Not checked in", withdrawn: "Withdrawn", disqualified: "Disqualified" };

export const gameOf = (round, id) => round?.games.find((game) => SIDES.some((side) => game[side].team.id === id));

const hasBye = (round, id) => round.byes.some((team) => team.id === id);

/** The match that a team is through to, after `round`. */
export const laterMatch = (bracket, round, id) =>
  bracket?.games.find(
    (match) => match.round > round.number && !match.winner && match.entrants.some(({ team }) => team?.id === id),
  );

export function fixturesOf(place, { tournament, round, next, bracket }) {
  if (tournament.status === "finished") return WHY_AWAY[place.status] && box(h("strong", null, WHY_AWAY[place.status]));
  const { id } = place.team;
  const away = WHY_AWAY[place.status] ?? (place.out && "Out of the tournament");
  const shown = [isInPlay(round) && ["Now", round], next && ["Next", next]]
    .filter(Boolean)
    .filter(([, each]) => !away || gameOf(each, id));
  return [
    shown.map(([when, each]) => box(h("small", null, `${when} · Round ${each.number}`), fixture(each, id, bracket))),
    away ? box(h("strong", null, away)) : !next && h("p", null, "No further round is drawn yet."),
  ];
}

const box = (...lines) => h("div", { class: "fixture" }, lines);

function fixture(round, id, bracket) {
  const game = gameOf(round, id);
  if (!game) return withoutAGame(round, id, bracket);
  const [us, them] = game.ns.team.id === id ? SIDES : [...SIDES].reverse();
  const score = `${figure(game[us].score)} to ${figure(game[them].score)}`;
  return [
    h("strong", null, `Table ${game.table}`),
    round.status !== "drawn" && h("b", null, game.status === "final" ? `Final: ${score}` : score),
    h("p", null, `${SIDE_NAMES[us]}, against `, named(game[them].team.name)),
  ];
}

function withoutAGame(round, id, bracket) {
  if (hasBye(round, id)) return h("strong", null, "Bye");
  const match = laterMatch(bracket, round, id);
  if (match) return [h("strong", null, "Still in"), h("p", null, waitingFor(match))];
  const isPlayOff = bracket?.games.some((each) => each.round === round.number);
  const isSeeded = bracket?.seeds.some((team) => team.id === id);
  return h("strong", null, isPlayOff && !isSeeded ? "Not in the play-off" : "Not drawn in this round");
}

export const waitingFor = ({ part, round }) =>
  part === "final" ? `Waiting for the final, in round ${round}` : `Waiting for round ${round}`;
