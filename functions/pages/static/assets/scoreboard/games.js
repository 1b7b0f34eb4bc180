// The tables' scores, while a round is played and after it.

import { figure, h, named } from "../shared/dom.js";
import { isInPlay } from "../shared/following/rounds.js";
import { isOnSide } from "../shared/seats.js";
import { SIDES } from "../shared/sides.js";
import { paged } from "./panel.js";

/** The games at the tables, each with its `round`. Where games are called, they may be of several. */
export const gamesAtTables = ({ round, queue }) =>
  queue?.playing ?? round?.games.map((game) => ({ ...game, round: round.number })) ?? [];

export function gamesOf({ round, queue }, { isWall, mine, words }) {
  if (queue ? !queue.playing.length : !round) return null;
  const line = (side, hasWon) =>
    h(
      "div",
      { class: `side${hasWon ? " won" : ""}${isOnSide(side, mine) ? " mine" : ""}` },
      named(side.team.name),
      h("b", null, side.score === null ? "?" : figure(side.score)),
    );
  const card = ({ bye, ...game }) => {
    const label = game.status === "final" ? "Final" : "Table";
    const badge = bye ? h("small", null, words.Bye) : [h("small", null, label), h("b", null, game.at_table)];
    const sides = bye ? line({ team: bye }) : SIDES.map((key) => line(game[key], game.winner === key));
    return h(
      "li",
      { class: game.status === "final" ? "game final" : "game" },
      h("div", { class: "badge" }, badge),
      h("div", { class: "sides" }, sides),
    );
  };
  const games = queue?.playing ?? [...round.games, ...round.byes.map((bye) => ({ bye }))];
  const layout = isWall ? wallLayout(games.length) : { columns: 1, rows: 25 };
  const list = (share) => h("ul", null, share.map(card));
  const title = queue || isInPlay(round) ? "Live games" : `${round.name} results`;
  const note = games.some(({ hidden }) => hidden) ? "Scores are hidden until the reveal." : null;
  return { key: "games", title, note, ...paged(games, layout, list, "This round has no games.") };
}

const wallLayout = (games) =>
  games > 20 ? { columns: 2, rows: 7 } : { columns: 1, rows: Math.min(5, Math.max(3, games)) };
