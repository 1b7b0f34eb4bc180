// Games whose stored record can no longer be read.

import { notice, showWarnings } from "./notices.js";
import { openGame, tableOf } from "./where.js";

/** What is known of the game that a refusal says is damaged. Any other error is thrown again. */
export function damagedGame(state, error) {
  if (error.code !== "game_damaged") throw error;
  const { round, tables, version, detail } = error.problem;
  const listed = state.game(round, tables[0]);
  return { ...listed, round, version, detail, damaged: true, hands: [] };
}

/** From the headers of an export. */
export function sayWhatItLacks(headers) {
  const games = headers.get("Damaged-Games");
  const lacks = [
    games && `It lacks the hands that were lost to damage: ${games}.`,
    headers.has("Damaged-Signups") && "It lacks the sign-ups, contacts and payments that were lost to damage.",
  ].filter(Boolean);
  const text = ["The export is saved.", ...lacks].join(" ");
  if (lacks.length) showWarnings([{ topic: "export", text, holds: () => true }]);
}

/** One for each game that waits for its result. */
export const damageNotices = (state) =>
  state.rounds.flatMap(({ number: round, games }) =>
    games
      .filter((game) => game.damaged)
      .map((game) =>
        notice(`The record of round ${round}, ${tableOf(game)} is damaged. It needs its result from paper.`, "bad", [
          openGame(state, round, game.table),
        ]),
      ),
  );
