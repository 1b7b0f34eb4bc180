// A knockout's bracket: blank lines to fill in before play, and teams and scores as they become known.

import { columnName, feederOf, gamesToShow, sheetsOf, tableOf } from "../shared/bracket.js";
import { figure, h, named } from "../shared/dom.js";
import { isAwarded, legScores, matchLength, matchScore } from "../shared/matches.js";
import { whole } from "../shared/paging.js";
import { masthead } from "./parts.js";

const LONG_NAME = 30;

export const bracket = {
  title: "Bracket",
  advice: "Matches are numbered, so a team can be followed from page to page. Print again to fill in the results.",

  async draw(api, tournament) {
    if (!tournament.has_bracket) throw new Error("This tournament has no knockout, so there is no bracket.");
    const read = await whole(api, "/bracket", "games");
    const games = gamesToShow(read, tournament);
    if (!games.length) throw new Error("The knockout has no games to show.");
    // Any later bye may yet become a match, by a buy-back or a correction, and the numbers must not shift.
    const numbered = read.games.filter(({ status, bracket_round }) => status !== "bye" || bracket_round > 1);
    const numbers = new Map(numbered.map(({ id }, index) => [id, index + 1]));
    const context = { games: read.games, numbers, stage: tournament.stages[read.stage - 1] };
    return sheetsOf(games).map((sheet, index, sheets) =>
      h("article", { class: "bracket" },
        h("header", null,
          h("div", null, masthead(tournament), h("h2", null, sheet.name ?? "The bracket")),
          read.champion && h("p", { class: "champions" }, "Champions: ", h("strong", null, named(read.champion.name))),
          sheets.length > 1 && h("p", null, `Page ${index + 1} of ${sheets.length}`),
        ),
        h("div", { class: "wide", tabindex: 0, role: "group", "aria-label": `Page ${index + 1}` }, tree(sheet, context)),
      ),
    );
  },
};

function tree({ columns, thirdPlace }, context) {
  const column = (matches, kind) =>
    h("div", { class: kind },
      h("h3", null,
        columnName(matches),
        h("small", null, matchLength({ best_of: matches[0].best_of, by: context.stage.match_by })),
      ),
      h("ul", null, matches.map((game) => h("li", null, match(game, context)))),
    );
  const kindOf = (matches, place) => (columns[place + 1]?.length < matches.length ? "round merging" : "round");
  const element = h("div", { class: "tree" },
    columns.map((matches, place) => column(matches, kindOf(matches, place))),
    thirdPlace && column([thirdPlace], "third-place"),
  );
  element.style.setProperty("--columns", columns.length);
  return element;
}

function match(game, context) {
  const number = context.numbers.get(game.id);
  const isFinished = ({ status }) => status === "final";
  const legs = game.legs.filter(isFinished);
  const score = (entrant) => (game.best_of > 1 ? matchScore(context.stage.match_by, entrant) : entrant.score);
  const isOpen = context.stage.buy_back && game.part === "losers";
  const awarded = isAwarded(context.stage.match_by, game) ? ["awarded"] : [];
  const line = (entrant) => {
    const { team, empty, source } = entrant;
    const hasWon = number && team && game.winner?.id === team.id;
    return h("div", { class: hasWon ? "entrant won" : "entrant" },
      team && source.seed && h("small", null, source.seed),
      team
        ? h("span", { class: team.name.length > LONG_NAME ? "long" : null }, named(team.name))
        : h("span", { class: "awaited" }, empty && !isOpen ? "Bye" : origin(source, context)),
      number && h("b", null, legs.length > 0 && figure(score(entrant))),
    );
  };
  return h("div", { class: number ? "match" : "match bye" },
    number && h("p", { class: "above" }, `Match ${number}`, tableOf(game) && ` · Table ${tableOf(game)}`),
    game.entrants.map(line),
    game.best_of > 1 && h("p", { class: "below" }, [...legScores(legs), ...awarded].join(", ")),
  );
}

/** Who is to be written on a blank line. A bye has no number, so it is looked through. */
function origin(source, context) {
  const { seed, winner_of } = source;
  if (seed) return `Seed ${seed}`;
  const feeder = feederOf(source, context.games);
  const number = context.numbers.get(feeder?.id);
  if (number && winner_of) return `Winner of ${number}`;
  if (number) return `Loser of ${number}${context.stage.buy_back && feeder.part === "winners" ? ", if bought back" : ""}`;
  const passing = winner_of && feeder?.entrants.find(({ empty }) => !empty);
  return passing ? origin(passing.source, context) : "Bye";
}
