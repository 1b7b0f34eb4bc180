// The standings, whole or by pool, which say so if play has not ended.

import { figure, h, named } from "../shared/dom.js";
import { entrantWords } from "../shared/entrants.js";
import { championTitle, hiddenNote, isRanked, isRankedByBracket, rankingFigure } from "../shared/places.js";
import { CUT_MARKS, byPool, cutLegend } from "../shared/pools.js";
import { column, masthead, upTo } from "./parts.js";

// With more rounds than this, their columns would leave no room for the names.
const MOST_ROUNDS_SHOWN = 7;

export const standings = {
  title: "Standings",
  advice: "Points count finished games only.",

  async draw(api, tournament) {
    const played = tournament.current_round ?? 0;
    const notDrawn = (error) => (error.status === 404 ? null : Promise.reject(error));
    const [read, round] = await Promise.all([api.get("/standings"), api.get(`/rounds/${played || 1}`).catch(notDrawn)]);
    const words = entrantWords(tournament);
    if (!read.standings.length) throw new Error(`No ${words.many} are entered yet, so there are no standings.`);
    const pooled = byPool(read, tournament, round);
    const isByBracket = played > 0 && isRankedByBracket(tournament, round);
    const figures = figuresOf(read.hidden_from_round ? read.hidden_from_round - 1 : played, read.standings.some((place) => place.sit_outs), !isByBracket && rankingFigure(tournament));
    const table = (title, places, rankOf) =>
      h("div", { class: pooled ? "wide pool" : "wide", tabindex: 0, role: "region", "aria-label": pooled ? title : "Standings" },
        h("table", null,
          headings(title, figures),
          h("tbody", null, places.map((place) => line(place, isRanked(read) ? rankOf(place) : null, figures))),
        ),
      );
    return h("article", { class: "poster standings" },
      h("header", null,
        masthead(tournament),
        h("h2", null, read.final ? "Final standings" : "Standings so far"),
        read.winners.length > 0 && champions(tournament, read.winners),
        read.hidden_from_round && h("p", null, hiddenNote(read)),
        !read.hidden_from_round && played >= (tournament.hide_from_round ?? Infinity) && h("p", null, "For officials only: these results are not yet revealed."),
        pooled && h("p", null, cutLegend(pooled)),
        isByBracket && h("p", null, "Teams in the knockout are placed by how far they got, not by points."),
      ),
      pooled
        ? pooled.pools.map(({ name, places }) => table(`Pool ${name}`, places, (place) => place.pool_rank))
        : table(words.One, read.standings, (place) => place.rank),
    );
  },
};

const champions = (tournament, winners) =>
  h("p", { class: "champions" },
    `${championTitle(tournament, winners)}: `,
    winners.map((team, index) => [index > 0 && ", ", h("strong", null, named(team.name))]),
  );

/** The columns after the name. The one that is `deciding`, if any, comes last and in bold. */
function figuresOf(played, hasSitOuts, deciding) {
  const inRound = (round) => ({ heading: `R${round}`, of: (place) => figure(place.round_points[round - 1]) });
  return [
    { heading: "W–L–T", of: ({ wins, losses, ties }) => [wins, losses, ties].join("–") },
    hasSitOuts && { heading: "Sat out", of: (place) => place.sit_outs },
    ...upTo(played <= MOST_ROUNDS_SHOWN ? played : 0).map(inRound),
    deciding?.key !== "points" && { heading: "Points", of: ({ points }) => figure(points) },
    deciding && { ...deciding, isDeciding: true },
  ].filter(Boolean);
}

const headings = (title, figures) =>
  h("thead", null,
    h("tr", null, column("Rank", "figure"), column(title, "team"), figures.map(({ heading }) => column(heading, "figure"))),
  );

const line = (place, rank, figures) =>
  h("tr", null,
    h("td", { class: "figure strong" }, place.cut && `${CUT_MARKS[place.cut]} `, rank ?? "–"),
    h("th", { scope: "row", class: "team" },
      named(place.team.name),
      place.status !== "active" && h("small", null, ` (${place.status})`),
      place.adjustment !== 0 && h("small", null, ` (points adjusted by ${figure(place.adjustment)})`),
    ),
    figures.map(({ of, isDeciding }) => h("td", { class: isDeciding ? "figure strong" : "figure" }, of(place))),
  );
