// A game at a glance: its score, how far it has got, and whether it needs someone.

import { figure, h, named } from "../shared/dom.js";
import { SIDES } from "../shared/sides.js";
import { hasPassed, minutesSince } from "./clocks.js";
import { badge, count } from "./parts.js";

const SILENT_MINUTES = 6;

/** Its clock is running, and its table has sent nothing since the call. */
export const isUnseated = (game) =>
  game.seated === false && ["playing", "time_up"].includes(game.status) && hasPassed(game.starts_at);

/** Its table sent its score from paper. That counts, but a side has yet to agree. */
export const isUnconfirmed = (game) => game.from_table && game.confirmed.length < SIDES.length;

/** A table that may be scoring on paper has nothing to send until its game is over. */
const sendsHands = (state, round, game) =>
  state.tournament.table_results ? game.hand_count > 0 : !round.called || state.usesPhones;

/** Badges, the worst first, with `false` for each that does not apply. */
export function concernsOf(state, round, game, { isSlow = false } = {}) {
  const isLive = game.status === "playing" && !game.damaged && round.status !== "paused";
  const quiet = Math.min(...[game.starts_at ?? round.started_at, game.heard_at].filter(Boolean).map(minutesSince));
  const shouldSend = isLive && sendsHands(state, round, game);
  const isMissing = shouldSend && isUnseated(game);
  return [
    game.damaged && badge("Damaged", "bad"),
    game.called_at && badge("Calling", "bad"),
    game.held_count > 0 && badge(`${game.held_count} held`, "bad"),
    isMissing && badge(`Not seated${quiet > 0 ? ` ${quiet} min` : ""}`, "warn"),
    shouldSend && !isMissing && quiet >= SILENT_MINUTES && badge(`Silent ${quiet} min`, "warn"),
    isLive && isSlow && badge("Slow", "warn"),
    game.status === "time_up" && badge("Last hand", "warn"),
    isUnconfirmed(game) && badge("Unconfirmed", "warn"),
  ];
}

export const labelsOf = (game) => [game.pool && badge(`Pool ${game.pool}`), game.monitor && badge("Monitor")];

export const scoreLines = (game) =>
  SIDES.map((side) =>
    h(
      "div",
      { class: `side ${game.winner === side ? "won" : ""}` },
      named(game[side].team.name),
      (game.status !== "waiting" || game.hand_count > 0) && !game.damaged && h("b", null, figure(game[side].score)),
    ),
  );

export function progressOf(game) {
  if (game.damaged) return "Needs its result from paper";
  if (game.status === "final") return `${game.from_table ? "Table’s score" : "Final"}${["", ", one side confirmed", ", confirmed"][game.confirmed.length]}`;
  return game.status === "waiting" && !game.hand_count ? "Waiting" : count(game.hand_count, "hand");
}
