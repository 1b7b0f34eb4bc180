// How long the team's page may rest between looks, where each is paid for. It hurries only when a call is near.

import { expectsCall, plays } from "../shared/following/calls.js";
import { isInPlay } from "../shared/following/rounds.js";
import { paced } from "../shared/polling.js";
import { isEnded } from "../shared/signup-words.js";

// A page that was left open days before the event.
const FORGOTTEN_AFTER_SECONDS = 3600;

/** For `followEvents`. `idleSeconds()` have passed since the page was last in view or heard of any change. */
export const paceOf = (day, idleSeconds) => ({
  ...day.feed.options,
  seconds: paced({ free: 2.5, paid: 4 }),
  restSeconds: () => restSeconds(day, idleSeconds()),
  spacingSeconds: 0.5,
  isPaused: () => document.hidden && isOver(day),
});

export function restSeconds({ signup, state, place }, idleSeconds) {
  if (!state) return 0;
  if (idleSeconds > FORGOTTEN_AFTER_SECONDS) return 300;
  if (isOver({ signup, state })) return 120;
  if (!place || place.out) return 60;
  const isCallNear = expectsCall(state, place.team.id);
  if (isAtTable(place.team.id, state)) return isCallNear ? 12 : 30;
  if (isCallNear) return 0;
  return state.round ? 12 : 30;
}

/** There will be nothing more to alert for. */
export const isOver = ({ signup, state }) => Boolean(state) && (isEnded(signup) || state.tournament.status === "finished");

function isAtTable(id, { round, queue }) {
  const games = queue?.playing ?? (isInPlay(round) ? round.games : []);
  return games.some((game) => plays(id)(game) && game.status !== "final");
}
