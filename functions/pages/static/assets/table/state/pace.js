// How often a table looks at the server. A hand is sent at once, whatever the pace.

import { paced } from "../../shared/polling.js";

const SECONDS = paced({ free: 2, paid: 5 });
const QUIET_SECONDS = 15;
const IDLE_SECONDS = 60;
// Extra time is mostly given, and a round mostly started, when a clock is about to run out.
const CLOSE_MS = 30_000;

export const paceOf = (table) => ({
  seconds: SECONDS,
  restSeconds: () => restSeconds(table, document.hidden),
  quietSeconds: () => quietSeconds(table),
});

const hasBusiness = (table) => !table.known || table.fault || table.call || table.outbox.entries().length > 0;

/** With a stream open. No event tells that a held hand was refused, or that the card was replaced. */
const quietSeconds = (table) => (hasBusiness(table) || table.game?.held.length ? SECONDS : QUIET_SECONDS);

export function restSeconds(table, isHidden) {
  if (hasBusiness(table)) return 0;
  if (table.known.tournament.status === "finished") return IDLE_SECONDS;
  // A page out of sight may still sound the buzzer.
  if (isAtBuzzer(table)) return 0;
  if (isHidden) return IDLE_SECONDS;
  return expectsNews(table) ? 0 : QUIET_SECONDS;
}

const isClose = (time, table) => Date.parse(time) - table.now() < CLOSE_MS;

const isAtBuzzer = (table) => table.game && table.game.status !== "final" && isClose(table.game.ends_at, table);

function expectsNews(table) {
  const { game, known: { round, called } } = table;
  // Until its first hand, a game that has been called may yet be sent elsewhere.
  if (called && !game?.hands.length) return !table.known.closed || Boolean(game);
  if (table.awaitsCall) return true;
  if (!game || game.status === "waiting" || round.status === "paused") return true;
  if (round.status === "closed") return !round.break_ends_at || isClose(round.break_ends_at, table);
  return game.status !== "final" && (Boolean(game.called_at) || table.othersHands.length > 0);
}
