// The standings, which say so if play has not ended.

import { figure, h, named } from "../shared/dom.js";
import { isRanked } from "../shared/places.js";
import { column, masthead, upTo } from "./parts.js";

// With more rounds than this, their columns would leave no room for the names.
const MOST_ROUNDS_SHOWN = 7;

export const standings = {
  title: "Standings",
  advice: "Points count finished games only.",

  async draw(api, tournament) {
    const read = await api.get("/standings");
    const { final, winners } = read;
    const places = isRanked(read) ? read.standings : read.standings.map((place) => ({ ...place, rank: null }));
    if (!places.length) throw new Error("No teams are entered yet, so there are no standings.");
    const played = tournament.current_round ?? 0;
    const rounds = upTo(played <= MOST_ROUNDS_SHOWN ? played : 0);
    return h("article", { class: "poster standings" },
      h("header", null,
        masthead(tournament),
        h("h2", null, final ? "Final standings" : "Standings so far"),
        winners.length > 0 && champions(winners),
      ),
      h("div", { class: "wide", tabindex: 0, role: "region", "aria-label": "Standings" },
        h("table", null, headings(rounds), h("tbody", null, places.map((place) => line(place, rounds)))),
      ),
    );
  },
};

const champions = (winners) =>
  h("p", { class: "champions" },
    winners.length > 1 ? "Joint champions: " : "Champions: ",
    winners.map((team, index) => [index > 0 && ", ", h("strong", null, named(team.name))]),
  );

const headings = (rounds) =>
  h("thead", null,
    h("tr", null,
      column("Rank", "figure"),
      column("Team", "team"),
      ["W–L–T", ...rounds.map((round) => `R${round}`), "Points"].map((label) => column(label, "figure")),
    ),
  );

const line = (place, rounds) =>
  h("tr", null,
    h("td", { class: "figure strong" }, place.rank ?? "–"),
    h("th", { scope: "row", class: "team" },
      named(place.team.name),
      place.status !== "active" && h("small", null, ` (${place.status})`),
      place.adjustment !== 0 && h("small", null, ` (points adjusted by ${figure(place.adjustment)})`),
    ),
    h("td", { class: "figure" }, [place.wins, place.losses, place.ties].join("–")),
    rounds.map((round) => h("td", { class: "figure" }, figure(place.round_points[round - 1]))),
    h("td", { class: "figure strong" }, figure(place.points)),
  );
