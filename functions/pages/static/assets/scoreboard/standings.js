// The standings, whole or by pool, with each team's score in the game that it is playing.

import { figure, h, named } from "../shared/dom.js";
import { membersOf } from "../shared/entrants.js";
import { hiddenNote, isRanked, isRankedByBracket, rankingFigure } from "../shared/places.js";
import { CUT_MARKS, CUT_WORDS, byPool, cutLegend } from "../shared/pools.js";
import { gamesAtTables } from "./games.js";
import { grid, paged } from "./panel.js";

// A pool's heading takes a line.
const POOL_LINES = { wall: 12, phone: 60 };

export function standingsOf({ tournament, standings, round, next, queue }, { isWall, isBesideBracket, mine, words }) {
  const places = standings.standings;
  const pooled = byPool(standings, tournament, round ?? next);
  const layout = isWall && !pooled ? wallLayout(places.length, isBesideBracket && !queue) : { columns: 1, rows: 50 };
  const isByBracket = isRankedByBracket(tournament, round);
  const { headings, row } = lines(standings, {
    deciding: !isByBracket && rankingFigure(tournament),
    live: liveScores(gamesAtTables({ round, queue })),
    isBrief: layout.columns > 1,
    mine,
  });
  const title = standings.final ? "Final standings" : isRanked(standings) ? "Standings" : words.Many;
  if (pooled?.pools.length) {
    const pages = poolPages(pooled.pools, POOL_LINES[isWall ? "wall" : "phone"]);
    const pool = ({ name, places }) =>
      h("tbody", { class: "pool" }, headings(`Pool ${name}`), places.map((place) => row({ ...place, rank: place.pool_rank })));
    const rows = Math.max(8, ...pages.map(linesIn));
    const page = (index) => grid({ columns: 1, rows }, h("table", null, pages[index].map(pool)));
    return { key: "standings", title, note: hiddenNote(standings) ?? cutLegend(pooled), pages: pages.length, page };
  }
  const table = (share) => h("table", null, h("thead", null, headings(words.One)), h("tbody", null, share.map(row)));
  const note = isByBracket ? "Placed by how far each team got." : hiddenNote(standings);
  return { key: "standings", title, note, home: 0, ...paged(places, layout, table, `No ${words.many} have entered yet.`) };
}

/** The last column is the `deciding` figure. Where no one figure decides, it is the teams' record. */
function lines(standings, { deciding, live, isBrief, mine }) {
  const hasRanks = isRanked(standings);
  const hasTies = standings.standings.some((place) => place.ties);
  const hasRecord = !isBrief || !deciding;
  const hasLive = !isBrief && live.size > 0;
  const cell = (kind, ...content) => h("td", { class: kind }, content);
  const mark = (cut) => cut && h("span", { role: "img", "aria-label": CUT_WORDS[cut] }, CUT_MARKS[cut]);
  const row = (place) =>
    h(
      "tr",
      { class: place.team.id === mine ? "mine" : null },
      hasRanks && cell("rank", mark(place.cut), place.rank ?? "–"),
      cell("name", named(place.team.name), place.status !== "active" && h("small", null, place.status)),
      hasRecord && cell("record", [place.wins, place.losses, ...(hasTies ? [place.ties] : [])].join("–")),
      hasLive && cell("live", place.status === "active" && figure(live.get(place.team.id))),
      deciding && cell("points", deciding.of(place)),
    );
  const heading = (kind, text) => h("th", { class: kind, scope: "col" }, text);
  const headings = (name) =>
    h(
      "tr",
      null,
      hasRanks && heading("rank", "#"),
      heading("name", name),
      hasRecord && heading("record", hasTies ? "W–L–T" : "W–L"),
      hasLive && heading("live", "Live"),
      deciding && heading("points", deciding.heading),
    );
  return { headings, row };
}

const linesIn = (pools) => pools.reduce((count, { places }) => count + 1 + places.length, 0);

/** A pool is split only if it is too long for a page of its own. */
function poolPages(pools, most) {
  const pages = [[]];
  for (const { name, places } of pools) {
    for (let start = 0; start < places.length; start += most - 1) {
      const part = { name, places: places.slice(start, start + most - 1) };
      if (linesIn([...pages.at(-1), part]) > most) pages.push([]);
      pages.at(-1).push(part);
    }
  }
  return pages;
}

const wallLayout = (teams, isNarrow) =>
  teams > 40 && !isNarrow ? { columns: 2, rows: 14 } : { columns: 1, rows: Math.min(10, Math.max(6, teams)) };

function liveScores(games) {
  const unfinished = games.filter((game) => game.status !== "final" && !game.hidden);
  const sides = unfinished.flatMap(({ ns, ew }) => [ns, ew]);
  return new Map(sides.flatMap((side) => membersOf(side).map(({ id }) => [id, side.score])));
}
