// The game's clock. It counts by the server's time, and runs on with no network.

import { buzz, chime } from "../shared/sound.js";
import { clockFace } from "../shared/time.js";
import { clockOf } from "./state/clock.js";

let lastMood;
let handAtBuzzer;

export function showClock(table) {
  const { words, seconds, mood = "" } = table.game ? clockOf(table.game, table.known.round) : {};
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

// Only when it differs, or a screen reader would say it again and again.
function write(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}
