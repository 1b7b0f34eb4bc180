// The standings, with each team's score in the game that it is playing.

import { figure, h, named } from "../shared/dom.js";
import { isRanked } from "../shared/places.js";
import { paged } from "./panel.js";

export function standingsOf({ standings, round }, { isWall, isBesideBracket, mine }) {
  const places = standings.standings;
  const live = liveScores(round);
  const layout = isWall ? wallLayout(places.length, isBesideBracket) : { columns: 1, rows: 50 };
  const hasDetail = layout.columns === 1;
  const hasLive = hasDetail && live.size > 0;
  const hasRanks = isRanked(standings);
  const hasTies = places.some((place) => place.ties);
  const cell = (kind, ...content) => h("td", { class: kind }, content);
  const row = (place) =>
    h(
      "tr",
      { class: place.team.id === mine ? "mine" : null },
      hasRanks && cell("rank", place.rank ?? "–"),
      cell("name", named(place.team.name), place.status !== "active" && h("small", null, place.status)),
      hasDetail && cell("record", [place.wins, place.losses, ...(hasTies ? [place.ties] : [])].join("–")),
      hasLive && cell("live", figure(live.get(place.team.id))),
      cell("points", figure(place.points)),
    );
  const heading = (kind, text) => h("th", { class: kind, scope: "col" }, text);
  const headings = () => [
    hasRanks && heading("rank", "#"),
    heading("name", "Team"),
    hasDetail && heading("record", hasTies ? "W–L–T" : "W–L"),
    hasLive && heading("live", "Live"),
    heading("points", "Points"),
  ];
  const table = (share) =>
    h("table", null, h("thead", null, h("tr", null, headings())), h("tbody", null, share.map(row)));
  const title = standings.final ? "Final standings" : hasRanks ? "Standings" : "Teams";
  return { key: "standings", title, home: 0, ...paged(places, layout, table, "No teams have entered yet.") };
}

const wallLayout = (teams, isNarrow) =>
  teams > 40 && !isNarrow ? { columns: 2, rows: 14 } : { columns: 1, rows: Math.min(10, Math.max(6, teams)) };

function liveScores(round) {
  const unfinished = round?.games.filter((game) => game.status !== "final") ?? [];
  return new Map(unfinished.flatMap(({ ns, ew }) => [ns, ew].map((side) => [side.team.id, side.score])));
}
