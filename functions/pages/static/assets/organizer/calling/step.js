// The top of the page while games are called. Rounds run by themselves, so it says how the day is going.

import { timeOfDay } from "../../shared/time.js";
import { bigClock, hasPassed, inLocalTime } from "../clocks.js";
import { DRAWS } from "../draws.js";
import { minutes } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { notice } from "../notices.js";
import { pairByHand } from "../pairing.js";
import { unsavedNotice } from "../paper-rows.js";
import { button, count } from "../parts.js";
import { freeTables } from "./moves.js";

const NEXT = { class: "next" };

const underWay = ({ playing }) => playing.filter(({ status }) => status !== "final");

export function callingStep(state) {
  const { isPaused, queue, stage, tournament } = state;
  const isStopped = queue.state === "stopped";
  const open = tournament.open_rounds;
  const unpaired = DRAWS[stage.draw].isByHand && !open.length && tournament.current_round + 1;
  const deadline = !isStopped && queue.calls_end_at;
  const isPastDeadline = deadline && hasPassed(deadline);
  const pausing = (verb) => () => state.press("POST", `/rounds/${open[0]}/${verb}`);
  const isTimed = underWay(queue).some(({ round }) => state.round(round)?.rules.seconds);
  return {
    clock: deadline && !isPastDeadline && bigClock(deadline),
    ...(unpaired
      ? { title: `Round ${unpaired} is not paired`, about: "Its games are called as soon as you have paired it." }
      : { title: titleOf(state, isPastDeadline), about: progress(state) }),
    actions: [
      unpaired && button(`Pair round ${unpaired}`, () => pairByHand(state, unpaired), NEXT),
      isPaused && button("Resume", pausing("resume"), { ...NEXT, id: "pause" }),
      !isPaused && open.length > 0 && button("Pause", pausing("pause"), { id: "pause" }),
      isTimed && button("Add time", () => extend(state)),
      deadline && button("Move the deadline", () => moveDeadline(state)),
      isStopped && button("Call games again", () => state.press("POST", "/queue/resume")),
      !isStopped && !isPastDeadline && button("Stop calling", () => stop(state)),
    ],
  };
}

function titleOf(state, isPastDeadline) {
  const { queue, stage } = state;
  if (state.isPaused) return "Play is paused";
  if (queue.state === "stopped" || isPastDeadline) return "The last games are being played";
  if (!queue.playing.length && !queue.waiting.length && state.mayBuyBack.length) return "Waiting for a buy-back";
  if (!queue.playing.length) return "No game can be called";
  return DRAWS[stage.draw].isOpenPlay ? "Open play is under way" : "Games are being called";
}

function progress({ isPaused, queue, stage, tournament }) {
  const waiting = queue.free_teams.length ? count(queue.free_teams.length, "team") : queue.waiting_count && count(queue.waiting_count, "game");
  const what = stage === tournament.stages.at(-1) ? "Expected to finish" : "This stage should end";
  return [
    `${underWay(queue).length} of ${count(queue.playing.length + freeTables(queue).length, "table")} in play`,
    waiting && queue.state !== "stopped" ? `, ${waiting} waiting. ` : ". ",
    queue.calls_end_at && queue.state === "calling" && `Last call at ${timeOfDay(queue.calls_end_at)}. `,
    isPaused ? "No game is called." : queue.expected_finish && `${what} at about ${timeOfDay(queue.expected_finish)}.`,
  ];
}

/** The server extends one round's games at a time. Pressing again after a failure does only the rounds that are left. */
function extend(state) {
  const done = new Set();
  ask("Change the time", {
    about: "For every game under way. Games that are called later have the usual time.",
    fields: [minutes("seconds", "Minutes to add", { signed: true, hint: "A minus takes time off." })],
    values: { seconds: 300 },
    label: "Change the clocks",
    async submit(body) {
      for (const { round } of underWay(state.queue)) {
        if (done.has(round) || !state.round(round).rules.seconds) continue;
        await state.send("POST", `/rounds/${round}/extend`, body);
        done.add(round);
      }
    },
  });
}

function moveDeadline(state) {
  const { stage, tournament, queue } = state;
  ask("Move the deadline", {
    about: `No game is called after ${timeOfDay(queue.calls_end_at)}. Those under way are played out.`,
    fields: [minutes("seconds", "Minutes to add", { signed: true, hint: "A minus takes time off.", empty: 0 })],
    values: { seconds: 900 },
    label: "Move it",
    submit({ seconds }) {
      if (!Number.isFinite(seconds)) throw new Error("Give a number of minutes.");
      const moved = stage.until ? { until: inLocalTime(Date.parse(stage.until) + seconds * 1000) } : { seconds: stage.seconds + seconds };
      return state.send("PATCH", "", { stages: tournament.stages.map((each) => (each === stage ? { ...each, ...moved } : each)) });
    },
  });
}

function stop(state) {
  const what = state.stage === state.tournament.stages.at(-1) ? "tournament" : "stage";
  const left = underWay(state.queue).length;
  const ending = left
    ? `The ${what} ends after the ${left > 1 ? `${left} games` : "game"} under way. Until then you can take this back.`
    : `No game is under way, so the ${what} ends now. This cannot be taken back.`;
  ask("Stop calling games?", {
    about: [unsavedNotice(state), "Games that have not been called are dropped, and count for nobody.", notice(ending)],
    label: "Call no more games",
    look: "danger",
    submit: () => state.send("POST", "/queue/stop"),
  });
}
