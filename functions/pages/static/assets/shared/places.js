// A team's line in the standings, as every screen words it.

import { figure } from "./dom.js";
import { isIndividual } from "./entrants.js";

export const ordinal = (number) =>
  number + ({ one: "st", two: "nd", few: "rd" }[new Intl.PluralRules("en", { type: "ordinal" }).select(number)] ?? "th");

/** Whether any team is below first place. */
export const hasOrder = (standings) => standings.some(({ rank }) => rank > 1);

/** Until a game has ended, a rank says nothing: all are level, but for a bye. */
export const isRanked = ({ final, standings }) =>
  final || (hasOrder(standings) && standings.some(({ losses, ties }) => losses || ties));

/** Why the public's standings stand still, if they do. */
export function hiddenNote({ hidden_from_round: round }) {
  if (!round) return null;
  return round === 1 ? "Results are hidden until the reveal." : `As after round ${round - 1}. Later results are hidden until the reveal.`;
}

export const championTitle = (tournament, winners) =>
  winners.length > 1 ? "Joint champions" : isIndividual(tournament) ? "Champion" : "Champions";

const percent = (rate) => `${Math.round(100 * rate)}%`;
const tenths = (mean) => mean.toFixed(1);
export const FIGURES = {
  points: { heading: "Points", unit: "points", shown: String },
  wins: { heading: "Wins", shown: String },
  points_per_game: { heading: "Per game", unit: "points a game", shown: tenths },
  points_against_per_game: { heading: "Against", unit: "points against a game", shown: tenths },
  win_rate: { heading: "Won", unit: "won", shown: percent },
  opponent_win_rate: { heading: "Opponents", unit: "won by opponents", shown: percent },
};

/** The figure that ranks the teams first: `{key, heading, unit, of(place)}`. Null if the standings do not give it. */
export function rankingFigure({ standings: { ranking: [key] } }) {
  if (!FIGURES[key]) return null;
  const { shown, ...words } = FIGURES[key];
  return { key, ...words, of: (place) => (place[key] == null ? "–" : figure(shown(place[key]))) };
}

/** Once a knockout has started, places go by how far a team got, whatever its figures. */
export const isRankedByBracket = ({ stages }, round) => /elimination/.test(stages[round?.stage - 1]?.draw);
