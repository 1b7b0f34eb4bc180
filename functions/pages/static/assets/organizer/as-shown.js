// Changing a game only as the official saw it, whatever has happened behind the dialog.

import { sameSeats } from "../shared/seats.js";

export const ifUnchanged = (game) => ({ headers: { "If-Match": `"${game.version}-x"` } });

/** Sends as `state` does. Once told of a change, the official may press again, but never at other teams. */
export function asShown(state, game) {
  async function send(method, path, body) {
    try {
      return await state.send(method, path, body, ifUnchanged(game));
    } catch (error) {
      if (error.code !== "stale") throw error;
      const [now] = await Promise.all([state.api.get(game.path), state.look()]);
      if (!sameSeats(now, game)) {
        throw new Error(`Nothing was done: this table's ${state.words.many} have changed. Cancel, and check the game.`);
      }
      game = { ...now, path: game.path };
      throw new Error("Nothing was done: the game has just changed. Check it, then press again.");
    }
  }
  return { send };
}
