// Asking the server again and again, and no more often than is useful.

import { onWake } from "./waking.js";

/** On AWS every request is paid for. A laptop in the hall, which serves plain http, answers for nothing. */
export const paced = ({ free, paid }) => (globalThis.location?.protocol === "https:" ? paid : free);

/**
 * Run `look` now, again `seconds` after each time that it ends, and at once when the device wakes.
 * `report` gets its error, or null. Gives a function that stops it.
 *
 * Where requests are paid for, turns are skipped until `restSeconds()` have passed. It is asked at every turn, so
 * a rest ends as soon as its reason does. There is no rest after an error.
 */
export const poll = (look, report, pace) => repeat(look, report, (turn) => waitForTurn(pace, turn));

/** Run `look`, then `wait({ signal, hasFailed })`, and so on. Waking the device ends a wait, and aborts its `signal`. */
export function repeat(look, report, wait) {
  let isStopped = false;
  (async () => {
    while (!isStopped) {
      const turn = new AbortController();
      const woken = new Promise((resume) => onWake(resume, turn.signal));
      const error = await look().then(
        () => null,
        (error) => error,
      );
      report(error);
      await Promise.race([woken, wait({ signal: turn.signal, hasFailed: Boolean(error) })]);
      turn.abort();
    }
  })();
  return () => (isStopped = true);
}

export function waitForTurn({ seconds, restSeconds }, { signal, hasFailed }) {
  const mayRest = !hasFailed && paced({ free: false, paid: true });
  return waitInSteps(seconds, mayRest ? restSeconds : () => 0, signal);
}

/** Wait one `step`, and more until `total()` seconds have passed. */
export async function waitInSteps(step, total, signal) {
  let waited = 0;
  do waited += await sleep(step);
  while (!signal.aborted && waited < total());
}

export const sleep = (seconds) => new Promise((resume) => setTimeout(() => resume(seconds), seconds * 1000));
