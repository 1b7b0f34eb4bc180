// A warning as the page shows it: with its round, and only until what it is about has changed.

import { isSame } from "./forms/edits.js";
import { remediesForWarning } from "./remedies.js";
import { asPaired, idsInRound } from "./seats.js";

const pairing = ({ games, byes }) => [games.map(asPaired), byes.map(({ id }) => id)];

/** `look` is the first that shows what the warning is about. */
function shown(state, warning, look) {
  let was;
  function holds() {
    if (state.seen < look) return true;
    const now = JSON.stringify(subject(state, warning));
    return now === (was ??= now);
  }
  const { code, round, table } = warning;
  const isOnResult = code === "winner_changed" || (Boolean(table) && !ON_SEATS.includes(code));
  const remedies = remediesForWarning(state, warning);
  const isCalled = state.round(round)?.called;
  return { code, round, isCalled, isOnResult, topic: topicOf(warning), text: withRound(warning), remedies, holds };
}

function topicOf({ code, round, table, team, ruling }) {
  if (code === "winner_changed") return code;
  if (["can_be_seated", "cannot_play"].includes(code)) return `place of ${team}`;
  return [code, round, table, team, ruling].join();
}

// The organizer has a card for each of these, which follows as they are settled.
const ON_CARDS = ["level_at_cut", "may_buy_back"];

export const warningsIn = (state, reply) =>
  (reply?.warnings ?? reply?.game?.warnings ?? [])
    .filter(({ code }) => !ON_CARDS.includes(code) || !state.inCharge)
    .map((warning) => shown(state, warning, state.looks + 1));

/** The server warns only the device that made a change, which may be a volunteer's at the door. */
export function redrawnElsewhere(state, roundsBefore) {
  const old = roundsBefore.find((round) => !round.started_at);
  // Nobody is seated by a called round's draw, and a knockout's changes with every result.
  if (old?.called) return [];
  const round = old && state.round(old.number);
  if (!old || (round ? isSame(pairing(old), pairing(round)) : state.isOver)) return [];
  const [code, fate] = round ? ["round_redrawn", "drawn again"] : ["round_dropped", "dropped"];
  const detail = `Round ${old.number} has been ${fate}, after a change on another device. Tell the tables.`;
  return [shown(state, { code, detail, round: old.number }, state.seen)];
}

const withRound = ({ detail, round }) =>
  round && !new RegExp(`round ${round}\\b`, "i").test(detail) ? `Round ${round}: ${detail}` : detail;

// These name a table, but hold whatever its score.
const ON_SEATS = ["fixed_table", "rematch", "ruling_void", "same_group"];

function subject(state, { code, round: number, table, team }) {
  if (code === "not_checked_in") return state.teams.filter(({ status }) => status === "absent").map(({ id }) => id);
  const round = state.round(number);
  const game = round?.games.find((each) => each.table === table);
  if (game && !ON_SEATS.includes(code)) return [asPaired(game), game.winner, game.ns.score, game.ew.score];
  const status = state.team(team)?.status;
  if (!round || round.status === "closed")
    return [status, state.tournament.current_round, state.isOver, Boolean(round)];
  // Seating one team changes the pairing, and leaves another still waiting.
  if (["can_be_seated", "cut_changed"].includes(code)) return [status, idsInRound(round).includes(team)];
  const isOldNews = code === "round_redrawn" && Boolean(round.started_at);
  return [status, pairing(round), isOldNews];
}
