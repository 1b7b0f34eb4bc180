// The tables: scores while a round is played, and where to sit before the next.

import { figure, h, named } from "../shared/dom.js";
import { SIDES, SIDE_INITIALS } from "../shared/sides.js";
import { paged } from "./panel.js";

// With more tables than this, people look for their name rather than read every game.
const TABLES_READ_THROUGH = 10;
const alphabet = new Intl.Collator(undefined, { numeric: true });

export const isInPlay = (round) => round != null && round.status !== "closed";

export function gamesOf({ round, next }, view) {
  if (isInPlay(round)) return byTable(round, "Live games", view);
  if (!next) return round && byTable(round, `Round ${round.number} results`, view);
  const title = `Round ${next.number} seating`;
  return next.games.length > TABLES_READ_THROUGH ? byName(next, title, view) : byTable(next, title, view);
}

function byTable(round, title, { isWall, isBesideBracket, mine }) {
  const line = (team, end, hasWon) =>
    h(
      "div",
      { class: `side${hasWon ? " won" : ""}${team.id === mine ? " mine" : ""}` },
      named(team.name),
      end,
    );
  const side = (game, key, seats) => {
    const { team, score } = game[key];
    const end = round.status === "drawn" ? h("small", null, seats) : h("b", null, figure(score));
    return line(team, end, game.winner === key);
  };
  const card = ({ bye, ...game }) => {
    const label = game.status === "final" ? "Final" : "Table";
    const badge = bye ? h("small", null, "Bye") : [h("small", null, label), h("b", null, game.table)];
    const sides = bye ? line(bye) : SIDES.map((key) => side(game, key, SIDE_INITIALS[key]));
    return h(
      "li",
      { class: game.status === "final" ? "game final" : "game" },
      h("div", { class: "badge" }, badge),
      h("div", { class: "sides" }, sides),
    );
  };
  const games = [...round.games, ...round.byes.map((bye) => ({ bye }))];
  const layout = isWall ? wallLayout(games.length, isBesideBracket) : { columns: 1, rows: 25 };
  const list = (share) => h("ul", null, share.map(card));
  return { key: "games", title, ...paged(games, layout, list, "This round has no games.") };
}

const wallLayout = (games, isNarrow) =>
  games > 20 && !isNarrow ? { columns: 2, rows: 7 } : { columns: 1, rows: Math.min(5, Math.max(3, games)) };

function byName(round, title, { isWall, isBesideBracket, mine }) {
  const seats = [
    ...round.games.flatMap(({ table, ns, ew }) => [
      { team: ns.team, table, side: SIDE_INITIALS.ns },
      { team: ew.team, table, side: SIDE_INITIALS.ew },
    ]),
    ...round.byes.map((team) => ({ team, table: "Bye", side: "" })),
  ].sort((one, other) => alphabet.compare(one.team.name, other.team.name));
  const seat = ({ team, table, side }) =>
    h(
      "li",
      { class: team.id === mine ? "seat mine" : "seat" },
      named(team.name),
      h("b", null, table),
      h("small", null, side),
    );
  const isWide = seats.length > 56;
  const columns = isWide ? 4 : isBesideBracket ? 1 : 2;
  const layout = isWall ? { columns, rows: 14 } : { columns: 1, rows: 50 };
  const list = (share) => h("ul", null, share.map(seat));
  return { key: "seating", title, isWide, ...paged(seats, layout, list) };
}
