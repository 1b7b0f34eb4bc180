// The round's clock. It counts by the server's time, and runs on with no network.

import { clockFace, secondsUntil } from "../shared/time.js";
import { buzz, chime } from "./sound.js";

const WARNING_SECONDS = 120;

let lastMood;
let handAtBuzzer;

export function showClock(known, nextHand) {
  const { words, seconds, mood = "" } = reading(known ?? {});
  write("clock-words", words ?? "");
  write("clock-face", seconds == null ? "" : clockFace(seconds));
  if (lastMood !== "up") handAtBuzzer = nextHand;
  const isHeeded = mood === "up" && nextHand !== handAtBuzzer;
  document.getElementById("clock").className = isHeeded ? "up heeded" : mood;
  if (mood === "warning" && lastMood === "running") chime();
  if (mood === "up" && ["running", "warning"].includes(lastMood)) buzz();
  lastMood = mood;
}

function reading({ game, round }) {
  if (!game) return {};
  if (round.status === "closed") {
    const seconds = round.break_ends_at && secondsUntil(round.break_ends_at);
    return seconds ? { words: "Break", seconds } : { words: "Round over" };
  }
  if (round.status === "paused") return { words: "Paused", seconds: round.paused_seconds_left };
  if (!game.ends_at) return { words: "No clock" };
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
