// The top of the board: the tournament's name, where it has got to, and the clock or the champion.

import { fill, h, named } from "../shared/dom.js";
import { clockFace, secondsUntil } from "../shared/time.js";

const WARNING_SECONDS = 120;
const CHAMPIONS_NAMED = 3;

const element = (id) => document.getElementById(id);

export function showHeadline({ tournament, standings: { winners } }) {
  document.title = `${tournament.name} · Scoreboard`;
  fill(element("name"), named(tournament.name));
  element("champion").hidden = !winners.length;
  fill(
    element("champion"),
    h("p", null, winners.length > 1 ? "♠ Joint champions ♠" : "♠ Champions ♠"),
    h(
      "div",
      { class: winners.length > 1 || winners[0]?.name.length > 24 ? "lengthy" : null },
      winners.slice(0, CHAMPIONS_NAMED).map((team) => h("strong", null, named(team.name))),
    ),
    winners.length > CHAMPIONS_NAMED && h("p", null, `and ${winners.length - CHAMPIONS_NAMED} more`),
  );
}

export function showClock(state) {
  const { phase, face = "", mood = "" } = timeIn(state);
  for (const [id, text] of Object.entries({ phase, clock: face })) {
    if (element(id).textContent !== text) element(id).textContent = text;
  }
  element("clock").className = face.length > 5 ? `${mood} lengthy` : mood;
}

function timeIn({ tournament, standings, round }) {
  if (tournament.status === "finished") return { phase: "Final results" };
  if (!round) return { phase: "Round 1 starts soon" };
  if (round.status === "closed") return breakAfter(round);
  const rounds = Math.max(round.number, standings.standings[0]?.round_points.length ?? 0);
  const phase = `Round ${round.number} of ${rounds}`;
  if (round.status === "paused") {
    const left = round.paused_seconds_left;
    return { phase: `${phase} · Paused`, face: left == null ? "" : clockFace(left), mood: "resting" };
  }
  if (!round.ends_at) return { phase: `${phase} · Untimed` };
  const left = secondsUntil(round.ends_at);
  if (!left) return { phase: `${phase} · Time is up`, face: clockFace(0), mood: "over" };
  return { phase, face: clockFace(left), mood: left <= WARNING_SECONDS ? "ending" : "" };
}

function breakAfter({ number, break_ends_at }) {
  const left = break_ends_at && secondsUntil(break_ends_at);
  if (!left) return { phase: `Round ${number + 1} starts soon` };
  return { phase: `Break · Round ${number + 1} starts in`, face: clockFace(left), mood: "resting" };
}
