// The game's clock. It counts by the server's time, and runs on with no network.

import { buzz, chime } from "../shared/sound.js";
import { clockFace, secondsUntil } from "../shared/time.js";

const WARNING_SECONDS = 120;

let lastMood;
let handAtBuzzer;

export function showClock(table) {
  const { words, seconds, mood = "" } = table.game ? reading(table.game, table.known.round) : {};
  const nextHand = table.game && table.nextHand;
  write("clock-words", words ?? "");
  write("clock-face", seconds == null ? "" : clockFace(seconds));
  if (lastMood !== "up") handAtBuzzer = nextHand;
  const isHeeded = mood === "up" && nextHand !== handAtBuzzer;
  document.getElementById("clock").className = isHeeded ? "up heeded" : mood;
  if (mood === "warning" && lastMood === "running") chime();
  if (mood === "up" && ["running", "warning"].includes(lastMood)) buzz();
  lastMood = mood;
}

function reading(game, round) {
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

// Only when it differs, or a screen reader would say it again and again.
function write(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}
