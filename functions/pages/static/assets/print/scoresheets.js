// Blank sheets, for a table that keeps score with a pencil.

import { h } from "../shared/dom.js";
import { isIndividual } from "../shared/entrants.js";
import { SIDE_NAMES } from "../shared/sides.js";
import { column, masthead, upTo } from "./parts.js";

const HANDS = 12;
const FIGURES = ["Bids", "Tricks", "Points", "Bags", "Score"];

export const scoresheets = {
  title: "Score sheets",
  advice: "Two to a page. A finished sheet is keyed in on the organizer's page.",
  counted: true,
  draw: (api, tournament, count = 2) => upTo(count).map(() => scoresheet(tournament)),
};

const blank = (label) => h("span", { class: "blank" }, label);

function blanksFor(stages) {
  const hasPools = stages.some(({ pools }) => pools);
  const hasMatches = stages.some(({ best_of, final }) => Math.max(best_of, final?.best_of ?? 1) > 1);
  return [hasPools && "Pool", "Round", hasMatches && "Game", "Table"].filter(Boolean);
}

const forEachSide = (draw) => Object.values(SIDE_NAMES).map(draw);

const scoresheet = (tournament) =>
  h("article", { class: "piece scoresheet" },
    h("header", null,
      h("div", null, masthead(tournament), h("h2", null, "Score sheet")),
      blanksFor(tournament.stages).map(blank),
    ),
    h("table", null, headings(tournament), h("tbody", null, upTo(HANDS).map(hand)), ending()),
  );

const headings = (tournament) =>
  h("thead", null,
    h("tr", { class: "roomy" },
      h("th", { scope: "row" }, isIndividual(tournament) ? "Players" : "Team"),
      forEachSide((side) => h("th", { colspan: FIGURES.length, class: "side" }, side)),
    ),
    h("tr", null,
      column("Hand"),
      forEachSide(() => FIGURES.map((label, index) => column(label, index ? null : "side"))),
    ),
  );

const hand = (number) =>
  h("tr", null,
    h("th", { scope: "row" }, number),
    forEachSide(() => FIGURES.map((_, index) => h("td", { class: index ? null : "side" }))),
  );

const ending = () =>
  h("tfoot", null,
    h("tr", { class: "roomy" },
      h("th", { scope: "row" }, "Final"),
      forEachSide(() => [
        h("td", { colspan: FIGURES.length - 1, class: "side" }, "Signed"),
        h("td", null, "Score"),
      ]),
    ),
  );
