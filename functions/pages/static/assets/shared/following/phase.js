// Where the tournament has got to, and its clock. A page shows them in `#phase` and `#clock`.

import { clockFace, secondsUntil, timeOfDay } from "../time.js";
import { callsNoMore, plays } from "./calls.js";
import { gameOf } from "./fixtures.js";
import { hasExtraTime } from "./rounds.js";

const WARNING_SECONDS = 120;
const TABLES_NAMED = 3;

const element = (id) => document.getElementById(id);

/** The room knows who has won as soon as the final ends, though the standings wait for the round's close. */
export function championsIn({ standings, bracket }) {
  if (standings.final) return standings.winners;
  if (bracket?.may_buy_back.length) return [];
  const isForTheTitle = ({ part, status }) => status !== "not_needed" && !["third_place", "consolation"].includes(part);
  const winner = bracket?.games.findLast(isForTheTitle)?.winner;
  const first = standings.standings.find(({ team, rank }) => rank === 1 && team.id === winner?.id);
  return first ? [first.team] : [];
}

/** The clock is that of the table where the team `mine` plays, or else the round's. */
export function showClock(state, mine) {
  const { phase, face = "", mood = "" } = timeIn(state, mine);
  for (const [id, text] of Object.entries({ phase, clock: face })) {
    if (element(id).textContent !== text) element(id).textContent = text;
  }
  element("phase").className = phase.length > 32 ? "lengthy" : "";
  element("clock").className = face.length > 5 ? `${mood} lengthy` : mood;
}

function timeIn(state, mine) {
  const { tournament, standings, round, next, queue } = state;
  if (tournament.status === "finished") return { phase: standings.hidden_from_round ? "The results are coming" : "Final results" };
  if (championsIn(state).length && round.games.every(({ status }) => status === "final")) return { phase: "The final is won" };
  if (queue && queue.state !== "not_started") return whileCalling(queue, mine, !round || round.stage === tournament.stages.length);
  if (!round) return { phase: `${startOf(next?.name ?? "Round 1")} soon` };
  if (round.status === "closed") return breakAfter(round, next);
  const rounds = Math.max(round.number, standings.standings[0]?.round_points.length ?? 0);
  const phase = round.name === `Round ${round.number}` ? `${round.name} of ${rounds}` : round.name;
  if (round.status === "paused") {
    const left = round.paused_seconds_left;
    return { phase: `${phase} · Paused`, face: left == null ? "" : clockFace(left), mood: "resting" };
  }
  if (!round.ends_at) return { phase: `${phase} · Untimed` };
  const extended = round.games.filter((game) => hasExtraTime(game, round) && secondsUntil(game.ends_at));
  const own = gameOf({ games: extended }, mine);
  if (own) return countdown(`${phase} · Extra time at table ${own.table}`, own.ends_at);
  if (secondsUntil(round.ends_at)) return countdown(phase, round.ends_at);
  return { phase: `${phase} · Time is up${exceptAt(extended)}`, face: clockFace(0), mood: "over" };
}

/** Each game has its own clock. The room has one only in open play, for its deadline. */
function whileCalling(queue, mine, isLastStage) {
  const { state, playing, expected_finish, calls_end_at } = queue;
  if (state === "paused") return { phase: "Play is paused" };
  const own = playing.find((game) => plays(mine)(game) && game.status !== "final");
  if (own?.ends_at) {
    const [table, seating] = [`Table ${own.at_table}`, secondsUntil(own.starts_at)];
    if (seating) return { phase: `${table} · Clock starts in`, face: clockFace(seating), mood: "resting" };
    if (secondsUntil(own.ends_at)) return countdown(`${table} · Time left`, own.ends_at);
    return { phase: `${table} · Time is up`, face: clockFace(0), mood: "over" };
  }
  if (state === "calling" && secondsUntil(calls_end_at)) return countdown("Open play · Last call in", calls_end_at);
  const count = playing.filter(({ status }) => status !== "final").length;
  const games = callsNoMore(queue) ? "Last games" : `${count || "No"} ${count === 1 ? "game" : "games"} in play`;
  return { phase: expected_finish ? `${games} · ${isLastStage ? "Ends" : "This stage ends"} about ${timeOfDay(expected_finish)}` : games };
}

function countdown(phase, endsAt) {
  const left = secondsUntil(endsAt);
  return { phase, face: clockFace(left), mood: left <= WARNING_SECONDS ? "ending" : "" };
}

function exceptAt(games) {
  if (!games.length) return "";
  if (games.length > TABLES_NAMED) return `, except at ${games.length} tables with extra time`;
  const each = games.map(({ table, ends_at }) => `table ${table} (${clockFace(secondsUntil(ends_at))})`);
  return `, except at ${each.join(", ")}`;
}

const startOf = (name) => `${name} ${name.endsWith("finals") ? "start" : "starts"}`;

function breakAfter({ number, break_ends_at }, next) {
  const start = startOf(next?.name ?? `Round ${number + 1}`);
  const left = break_ends_at && secondsUntil(break_ends_at);
  if (!left) return { phase: `${start} soon` };
  return { phase: `Break · ${start} in`, face: clockFace(left), mood: "resting" };
}
