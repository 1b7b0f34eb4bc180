// A knockout's bracket, cut into sheets that each fit a screen.

import { gamesToShow } from "../shared/bracket.js";
import { figure, h, named } from "../shared/dom.js";
import { isInPlay } from "./games.js";

// Eight games narrow to one in four columns, so every sheet is a whole branch.
const [COLUMNS, ROWS] = [4, 8];
const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

export function bracketOf({ tournament, bracket, standings, round, next }, { isWall, mine }) {
  if (!bracket?.seeds.length) return null;
  const isDouble = bracket.games.some((game) => game.part !== "winners");
  const games = gamesToShow(bracket, tournament);
  if (!games.length) return null;
  const disqualified = new Set(standings.standings.filter(({ status }) => status === "disqualified").map(({ team }) => team.id));
  const now = (isInPlay(round) ? round : (next ?? round))?.number ?? 1;
  // The final standings take a column's room.
  const width = standings.final ? COLUMNS - 1 : COLUMNS;
  const sheets = [false, true].flatMap((isLosers) => {
    const columns = columnsOf(games.filter((game) => (game.part === "losers") === isLosers));
    const name = isDouble ? (isLosers ? "Losers’ side" : "Winners’ side") : null;
    const windows = isWall ? [around(columns, now, width)] : inRuns(columns, COLUMNS);
    return windows.flatMap(branches).map((branch) => ({ name, branch }));
  });

  const lastRound = bracket.games.at(-1).round;
  const heading = ({ part, round, status }) => {
    if (part === "final") return "Final";
    if (part === "second_final") return status === "undrawn" ? "Second final, if needed" : "Second final";
    return (!isDouble && LAST_ROUNDS[lastRound - round]) || `Round ${round}`;
  };
  const column = (matches, place, branch) =>
    h(
      "div",
      { class: branch[place + 1]?.length < matches.length ? "round merging" : "round" },
      h("h3", { class: matches[0].round === now ? "now" : null }, heading(matches[0])),
      h("ul", null, matches.map((game) => matchBox(game, { games, round, mine, disqualified }))),
    );
  const page = (index) => {
    const { name, branch } = sheets[index];
    const scrolls = !isWall && { tabindex: 0, role: "group", "aria-label": name ?? "Games" };
    return h(
      "div",
      { class: branch[0].length > ROWS / 2 ? "sheet dense" : "sheet", ...scrolls },
      name && h("p", null, name),
      h("div", { class: "tree" }, branch.map(column)),
    );
  };
  return { key: "bracket", title: "Bracket", pages: sheets.length, page };
}

function matchBox(game, { games, round, mine, disqualified }) {
  // The round hears of every hand; the bracket is read only when a game ends.
  const live = game.round === round?.number && round.games.find(({ table }) => table === game.table);
  const entrant = ({ team, score, empty, source }) => {
    if (!team) return h("div", { class: "side unknown" }, empty ? "Bye" : awaited(source, game, games));
    const latest = live && [live.ns, live.ew].find((side) => side.team.id === team.id);
    const hasWon = game.winner?.id === team.id && !disqualified.has(team.id);
    return h(
      "div",
      { class: `side${hasWon ? " won" : ""}${team.id === mine ? " mine" : ""}` },
      source.seed && h("small", null, source.seed),
      named(team.name),
      disqualified.has(team.id) && h("small", null, "disqualified"),
      h("b", null, figure(latest ? latest.score : score)),
    );
  };
  const table = game.table && h("div", { class: "badge" }, h("small", null, "Table"), h("b", null, game.table));
  const sides = h("div", { class: "sides" }, game.entrants.map(entrant));
  return h("li", null, h("div", { class: "match" }, table, sides));
}

function awaited({ winner_of, loser_of }, game, games) {
  const feeder = games.find(({ id }) => id === (winner_of ?? loser_of));
  if (!feeder) return "To be decided";
  if (feeder.part === "losers" && game.part === "final") return "Losers’ side winner";
  const inRound = `in round ${feeder.round}`;
  const atTable = `at table ${feeder.table}${feeder.round === game.round - 1 ? "" : ` ${inRound}`}`;
  const where = feeder.table ? atTable : inRound;
  return `${winner_of ? "Winner" : "Loser"} ${where}`;
}

function columnsOf(games) {
  const rounds = [...new Set(games.map((game) => game.round))];
  return rounds.map((round) => games.filter((game) => game.round === round));
}

/** `width` columns from round `now` on, or the last so many. */
function around(columns, now, width) {
  const played = columns.filter(([game]) => game.round < now).length;
  const first = Math.max(0, Math.min(played, columns.length - width));
  return columns.slice(first, first + width);
}

function branches(columns) {
  const count = Math.ceil((columns[0]?.length ?? 0) / ROWS);
  const shares = columns.map((games) => inRuns(games, Math.ceil(games.length / count)));
  return Array.from({ length: count }, (_, place) => shares.map((runs) => runs[place]).filter(Boolean));
}

function inRuns(items, size) {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, run) => items.slice(run * size, (run + 1) * size));
}
