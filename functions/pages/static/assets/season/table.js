// The season's standings, with a column for each night, laid out for a wall, a phone or paper.

import { grid } from "../scoreboard/panel.js";
import { h, named } from "../shared/dom.js";
import { entrantWords } from "../shared/entrants.js";
import { STRUCK_OUT, hasResults, hasStruckOut, nightName, nightScore, scoringWords, seasonFigure, totalHeading } from "../shared/season.js";

const WALL = { rows: 14, nights: 12 };
const PAPER_NIGHTS = 14;
const FEWEST_ROWS = 8;

/** As few shares as hold `most` each, and as even as can be. There is always one. */
function inShares(items, most) {
  const shares = Math.max(1, Math.ceil(items.length / most));
  const size = Math.ceil(items.length / shares);
  return Array.from({ length: shares }, (_, share) => items.slice(share * size, (share + 1) * size));
}

const columnsOf = ({ nights }) => nights.map((night, index) => ({ ...night, index }));
const noteOf = (season) => [scoringWords(season.scoring), hasStruckOut(season) && STRUCK_OUT].filter(Boolean).join(" ");

/** A panel's subject. A wall turns through the members and, in a long season, through the nights. */
export function seasonTable(season, isWall) {
  const subject = { key: "season", title: "Standings", note: noteOf(season), pages: 1 };
  if (!season.standings.length) return { ...subject, page: () => h("p", { class: "empty" }, "The season has no members yet.") };
  if (!isWall) {
    const scrolls = { class: "scrolls", id: "scrolls", tabindex: 0, role: "region", "aria-label": "Standings, night by night" };
    const advice = () => h("p", { class: "note slide" }, "Slide the table sideways for the later nights.");
    return { ...subject, page: () => h("div", scrolls, advice(), table(season, season.standings, columnsOf(season))) };
  }
  const shares = inShares(season.standings, WALL.rows);
  const pages = shares.flatMap((rows) => inShares(columnsOf(season), WALL.nights).map((nights) => [rows, nights]));
  const layout = { columns: 1, rows: Math.max(FEWEST_ROWS, shares[0].length) };
  return { ...subject, home: 0, pages: pages.length, page: (index) => grid(layout, table(season, ...pages[index])) };
}

export const onPaper = (season) => [
  h("p", null, noteOf(season)),
  inShares(columnsOf(season), PAPER_NIGHTS).map((nights) => table(season, season.standings, nights)),
];

/** The total comes before the nights, so that a phone shows it without scrolling. */
function table(season, rows, nights) {
  const isRanked = hasResults(season.standings);
  const heading = (kind, words) => h("th", { class: kind, scope: "col" }, words);
  const nightHeading = (night) => heading("night", h("a", { href: `scoreboard#tournament=${night.id}`, title: night.name }, nightName(night)));
  const line = (row) =>
    h(
      "tr",
      null,
      h("td", { class: "rank" }, isRanked ? row.rank : "–"),
      h("td", { class: "name" }, named(row.member.name)),
      h("td", { class: "points" }, seasonFigure(row.points)),
      nights.map(({ index }) => h("td", { class: "night" }, nightScore(row, index))),
    );
  const headings = [
    heading("rank", "#"),
    heading("name", entrantWords(season.settings).One),
    heading("points", totalHeading(season.scoring)),
    nights.map(nightHeading),
  ];
  const element = h("table", null, h("thead", null, h("tr", null, headings)), h("tbody", null, rows.map(line)));
  element.style.setProperty("--nights", nights.length);
  return element;
}
