// What a game's clock says now.

import { secondsUntil } from "../../shared/time.js";

const WARNING_SECONDS = 120;

/** Gives `{ words, seconds, mood }`, of which only `words` is always there. */
export function clockOf(game, round) {
  if (round.called && game.status === "final") return { words: "Game over" };
  if (round.status === "closed") {
    const seconds = round.break_ends_at && secondsUntil(round.break_ends_at);
    return seconds ? { words: "Break", seconds } : { words: "Round over" };
  }
  if (round.status === "paused") return { words: "Paused", seconds: (round.called ? game : round).paused_seconds_left };
  if (!game.ends_at) return { words: "No clock" };
  if (secondsUntil(game.starts_at)) return { words: "Clock starts in", seconds: secondsUntil(game.starts_at) };
  const seconds = secondsUntil(game.ends_at);
  if (game.status === "final") return seconds ? { words: "Round ends in", seconds } : { words: "Game over" };
  if (seconds === 0) return { words: "Time is up", seconds, mood: "up" };
  if (seconds <= WARNING_SECONDS) return { words: "Last 2 minutes", seconds, mood: "warning" };
  return { words: "Time left", seconds, mood: "running" };
}
