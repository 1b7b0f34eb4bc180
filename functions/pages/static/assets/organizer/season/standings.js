// The season's table, and its nights.

import { fill, h, named } from "../../shared/dom.js";
import { entrantWords } from "../../shared/entrants.js";
import { STRUCK_OUT, hasResults, hasStruckOut, nightScore, scoringWords, seasonFigure, totalHeading } from "../../shared/season.js";
import { showRefusal } from "../notices.js";
import { badge, button, card, download, entry, grid, hint, newTab, row, spoken } from "../parts.js";
import { showLink } from "../show-link.js";
import { nightAddress, publicTable } from "./links.js";

export default function standingsTab(state) {
  const element = h("div", { class: "stack" });
  const share = () => state.api.get("/scoreboard").then(({ url, code }) => showLink("Public table", url, code), showRefusal);
  const save = () => download(state.api, "/standings?format=csv", `season-${state.id}.csv`).catch(showRefusal);

  function draw() {
    const { season } = state;
    fill(
      element,
      card(
        "Standings",
        hint(scoringWords(season.scoring), hasStruckOut(season) && ` ${STRUCK_OUT}`),
        hasResults(season.standings) ? standings(state) : hint("No night has counted yet."),
        row(newTab("Show or print the table", publicTable(state)), button("Share the table", share), button("Download CSV", save)),
      ),
      card("Nights", season.nights.length ? season.nights.map((night) => line(state, night)).reverse() : hint("None yet.")),
    );
  }

  return { element, draw };
}

function standings({ season }) {
  const headings = ["#Rank", entrantWords(season.settings).One, `#${totalHeading(season.scoring)}`];
  const cells = (row) => [
    row.rank,
    named(row.member.name),
    h("b", null, seasonFigure(row.points)),
    ...row.nights.map((_, index) => nightScore(row, index)),
  ];
  return grid("Season standings", [...headings, ...season.nights.map(({ name, counts }) => `#${name}${counts ? "" : " (not counted)"}`)], season.standings.map(cells));
}

function line(state, night) {
  const { id, name, status, counts, created_at } = night;
  const onchange = async ({ target }) => {
    if (!(await state.attempt("PATCH", `/nights/${id}`, { counts: target.checked }))) target.checked = counts;
  };
  const box = h("input", { type: "checkbox", id: `counts-${id}`, checked: counts, "aria-label": `Counts: ${name}`, onchange });
  return entry(
    [h("a", { href: nightAddress(night) }, named(name)), " ", badge(spoken(status)), h("small", { class: "muted" }, new Date(created_at).toLocaleDateString())],
    h("label", { class: "row" }, box, "Counts"),
  );
}
