// A knockout's bracket, a sheet at a time.

import { SHEET_COLUMNS, SHEET_ROWS, columnName, feederOf, gamesToShow, sheetsOf, tableOf } from "../shared/bracket.js";
import { figure, h, named } from "../shared/dom.js";
import { mayBuyBack } from "../shared/following/fixtures.js";
import { isAwarded, matchLength, matchScore } from "../shared/matches.js";
import { gamesAtTables } from "./games.js";

export function bracketOf({ tournament, bracket, standings, round, next, queue }, { isWall, mine }) {
  if (!bracket?.seeds.length) return null;
  const games = gamesToShow(bracket, tournament);
  if (!games.length) return null;
  const stage = tournament.stages[bracket.stage - 1];
  const disqualified = new Set(standings.standings.filter(({ status }) => status === "disqualified").map(({ team }) => team.id));
  const now = tournament.open_rounds[0] ?? (next ?? round)?.number ?? 1;
  const live = gamesAtTables({ round, queue });
  // The final standings, or the queue, take a column's room.
  const width = standings.final || queue ? SHEET_COLUMNS - 1 : SHEET_COLUMNS;
  const sheets = sheetsOf(games, isWall ? (columns) => [around(columns, now, width)] : undefined);

  const heading = (matches) => {
    const length = matchLength({ best_of: matches[0].best_of, by: stage.match_by });
    const isNow = matches.some((game) => (queue ? tableOf(game) && !game.winner : game.round === now));
    return h("h3", { class: isNow ? "now" : null }, columnName(matches), length && h("small", null, ` · ${length}`));
  };
  const list = (matches) =>
    h("ul", null, matches.map((game) => matchBox(game, { bracket, stage, live, mine, disqualified })));
  const column = (matches, place, columns) =>
    h("div", { class: columns[place + 1]?.length < matches.length ? "round merging" : "round" }, heading(matches), list(matches));
  const page = (index) => {
    const { name, columns, thirdPlace } = sheets[index];
    const scrolls = !isWall && { tabindex: 0, role: "group", "aria-label": name ?? "Games" };
    const isBoughtInto = stage.buy_back && columns[0][0].part === "losers";
    const sheet = h(
      "div",
      { class: columns[0].length > SHEET_ROWS / 2 ? "sheet dense" : "sheet", ...scrolls },
      name && h("p", null, name, isBoughtInto && ", for teams that buy back"),
      h("div", { class: "tree" }, columns.map(column)),
      thirdPlace && h("div", { class: "third-place" }, heading([thirdPlace]), list([thirdPlace])),
    );
    sheet.style.setProperty("--columns", columns.length);
    return sheet;
  };
  return { key: "bracket", title: "Bracket", pages: sheets.length, page };
}

function matchBox(game, { bracket, stage, live, mine, disqualified }) {
  // The live games hear of every hand; the bracket is read only when a game ends.
  const scoreIn = (leg, team, read) => {
    const heard = live.find(({ round, table }) => round === leg.round && table === leg.table);
    return (heard && [heard.ns, heard.ew].find((side) => side.team.id === team.id))?.score ?? read;
  };
  const scores = (entrant, place) => {
    if (game.best_of === 1) return h("b", null, figure(scoreIn(game, entrant.team, entrant.score)));
    const legs = game.legs.filter((leg) => leg.scores);
    const leg = (each) => h("span", null, figure(scoreIn(each, entrant.team, each.scores[place])));
    const score = h("b", null, figure(matchScore(stage.match_by, entrant)));
    return legs.length > 0 && [h("small", { class: "legs" }, legs.map(leg)), score];
  };
  const side = (entrant, place) => {
    const { team, empty, source } = entrant;
    if (!team) return h("div", { class: "side unknown" }, empty ? absent(source, stage, bracket) : awaited(source, game, bracket, stage));
    const hasWon = game.winner?.id === team.id && !disqualified.has(team.id);
    const hasLost = game.winner && game.winner.id !== team.id;
    return h(
      "div",
      { class: `side${hasWon ? " won" : ""}${team.id === mine ? " mine" : ""}` },
      source.seed && h("small", null, source.seed),
      named(team.name),
      disqualified.has(team.id) && h("small", null, "disqualified"),
      hasWon && isAwarded(stage.match_by, game) && h("small", null, "awarded"),
      hasLost && mayBuyBack(bracket, team.id) && h("small", null, "may buy back"),
      scores(entrant, place),
    );
  };
  // A table that games are called to has another by now.
  const table = !(stage.tables && game.winner) && tableOf(game) && h("div", { class: "badge" }, h("small", null, "Table"), h("b", null, tableOf(game)));
  const sides = h("div", { class: "sides" }, game.entrants.map(side));
  return h("li", null, h("div", { class: game.best_of > 1 ? "match series" : "match" }, table, sides));
}

function absent(source, { buy_back }, bracket) {
  if (source.winner_of && bracket.may_buy_back.length) return "Bye, unless a team buys back";
  const feeder = buy_back && source.loser_of && feederOf(source, bracket.games);
  if (!feeder || feeder.status === "bye") return "Bye";
  const loser = feeder.entrants.find(({ team }) => team && team.id !== feeder.winner?.id)?.team;
  return loser && mayBuyBack(bracket, loser.id) ? [named(loser.name), " if they buy back"] : "No buy-back";
}

function awaited(source, game, { games }, stage) {
  const [feeder, who] = [feederOf(source, games), source.winner_of ? "Winner" : "Loser"];
  if (!feeder) return "To be decided";
  if (feeder.part === "losers" && game.part === "final") return "Losers’ side winner";
  // Nobody knows in which round a longer match will end, and rounds mean little where games are called.
  if (feeder.best_of > 1 || stage.tables) return tableOf(feeder) ? `${who} at table ${tableOf(feeder)}` : "To be decided";
  const inRound = `in round ${feeder.round}`;
  const atTable = `at table ${feeder.table}${feeder.round === game.round - 1 ? "" : ` ${inRound}`}`;
  return `${who} ${feeder.table ? atTable : inRound}`;
}

/** `width` columns from round `now` on, or the last so many. */
function around(columns, now, width) {
  const played = columns.filter((games) => games.every((game) => game.round < now)).length;
  const first = Math.max(0, Math.min(played, columns.length - width));
  return columns.slice(first, first + width);
}
