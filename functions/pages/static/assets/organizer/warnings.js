// A warning as the page shows it: with its round, and only until what it is about has changed.

import { remediesForWarning } from "./remedies.js";

const seats = ({ table, ns, ew }) => [table, ns.team.id, ew.team.id];

export function warningsIn(state, reply) {
  const firstLookAfter = state.looks + 1;
  return (reply?.warnings ?? reply?.game?.warnings ?? []).map((warning) => {
    let was;
    function holds() {
      if (state.seen < firstLookAfter) return true;
      const now = JSON.stringify(subject(state, warning));
      return now === (was ??= now);
    }
    return { text: withRound(warning), remedies: remediesForWarning(state, warning), holds };
  });
}

const withRound = ({ detail, round }) =>
  round && !new RegExp(`round ${round}\\b`, "i").test(detail) ? `Round ${round}: ${detail}` : detail;

const ON_A_RESULT = ["forfeit_stands", "game_without_hands", "level_game", "penalty_replaced", "still_final"];

function subject(state, { code, round: number, table, team }) {
  const round = state.round(number);
  const game = round?.games.find((each) => each.table === table);
  if (game && ON_A_RESULT.includes(code)) return [seats(game), game.winner, game.ns.score, game.ew.score];
  const status = state.team(team)?.status;
  if (!round || round.status === "closed") return [status, state.tournament.current_round, Boolean(round)];
  const isOldNews = code === "round_redrawn" && Boolean(round.started_at);
  return [status, round.games.map(seats), round.byes.map(({ id }) => id), isOldNews];
}
