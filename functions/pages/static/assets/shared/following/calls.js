// What the queue means for the room: which games are waiting for their teams to sit down, and how long others wait.

import { isOnSide } from "../seats.js";
import { SIDES } from "../sides.js";
import { serverNow } from "../time.js";

// A table that scores on paper never shows that it has sat down.
const SHOWN_PAST_START_MS = 60_000;
const CALL_NEAR_MINUTES = 10;
const MINUTE_MS = 60_000;

export const plays = (id) => (game) => SIDES.some((side) => isOnSide(game[side], id));

/** The organizer has stopped the calling, or open play is past its deadline. */
export const callsNoMore = ({ state, calls_end_at }) => state === "stopped" || Date.parse(calls_end_at) <= serverNow();

/** The games just called, the newest first. */
export function callsIn({ playing }) {
  const isLate = ({ starts_at }) => serverNow() > Date.parse(starts_at) + SHOWN_PAST_START_MS;
  return playing
    .filter((game) => game.status !== "final" && !game.seated && !isLate(game))
    .sort((a, b) => Date.parse(b.starts_at) - Date.parse(a.starts_at) || a.at_table - b.at_table);
}

/** Gives the games that have been called, or moved, between two reads of the queue. */
export function calledBetween(before, after) {
  const keyOf = ({ round, table, at_table }) => `${round}/${table}/${at_table}`;
  const known = new Set(before?.playing.map(keyOf));
  return (after?.playing ?? []).filter((game) => game.status !== "final" && !known.has(keyOf(game)));
}

/** An estimate deserves no more than five minutes' precision. 0 is any moment, and null is not known. */
export function minutesUntil(expectedAt) {
  if (!expectedAt) return null;
  return 5 * Math.max(0, Math.round((Date.parse(expectedAt) - serverNow()) / MINUTE_MS / 5));
}

/** A team's first game in the queue, or else its place among the free teams of open play: `{entry, place}`, from 1. */
export function turnOf({ waiting, free_teams }, id) {
  const find = (entries, isOurs) => {
    const index = entries.findIndex(isOurs);
    return index < 0 ? null : { entry: entries[index], place: index + 1 };
  };
  return find(waiting, plays(id)) ?? find(free_teams, (team) => team.id === id);
}

export function expectsCall({ queue }, id) {
  const turn = queue?.state === "calling" && turnOf(queue, id);
  return Boolean(turn) && (minutesUntil(turn.entry.expected_at) ?? Infinity) <= CALL_NEAR_MINUTES;
}
