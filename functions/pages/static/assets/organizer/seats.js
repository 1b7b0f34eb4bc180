// Who is in a game or a round, whether a game has two teams or four players.

import { membersOf } from "../shared/entrants.js";
import { SIDES } from "../shared/sides.js";

export const entrantsIn = (game) => SIDES.flatMap((side) => membersOf(game[side]));

/** North–south first. */
export const idsIn = (game) => entrantsIn(game).map(({ id }) => id);

/** Everyone who has a place in a round, even if it is a bye or a sit-out. */
export const idsInRound = ({ games, byes }) => [...byes.map(({ id }) => id), ...games.flatMap(idsIn)];

export const hasScore = (game) => game.hand_count > 0 || game.held_count > 0;

/** A game as a pairing by hand gives it: each side is a team's id, or two players' ids. */
export function asPaired(game) {
  const side = ({ team, members }) => members?.map(({ id }) => id) ?? team.id;
  return { table: game.table, ns: side(game.ns), ew: side(game.ew) };
}

/** For a list to choose a side from. */
export const sideOptions = (state, game) => [
  [undefined, `Choose a ${state.words.side}`],
  ...SIDES.map((side) => [side, game[side].team.name]),
];
