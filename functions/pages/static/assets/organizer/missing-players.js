// A game that is short of one of its four players: one did not come, or has to leave.

import { REASON, choice, text, tick } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { asPaired, entrantsIn, hasScore, idsIn } from "./seats.js";

const options = (players) => players.map(({ id, name }) => [id, name]);
const CHOOSE = [undefined, "Choose a player"];

export const standInField = (more) =>
  text("substitute", "Stand-in", {
    wide: true,
    hint: "The name of whoever finishes the game under way. With none, that side forfeits, and the partner sits the round out.",
    ...more,
  });

export function playerLeaves(state, game) {
  const present = entrantsIn(game).filter(({ id }) => ["active", "absent"].includes(state.team(id)?.status));
  ask("A player leaves", {
    about: "They keep the points of their earlier games, and are not drawn again.",
    fields: [choice("player", "Who leaves", [CHOOSE, ...options(present)], { wide: true }), standInField(), REASON],
    values: { reason: "Had to leave" },
    label: "Withdraw the player",
    submit({ player, ...terms }) {
      if (!player) throw new Error("Choose the player who leaves.");
      return state.send("POST", `/teams/${player}/rulings`, { kind: "withdraw", ...terms });
    },
  });
}

/** Gives their seat to someone who has no game in the round. `player` is the missing one's id, if it is known. */
export function replacePlayer(state, roundNumber, player) {
  const { games } = state.round(roundNumber);
  const seated = new Set(games.flatMap(idsIn));
  const movable = games.filter((game) => !hasScore(game) && game.status !== "final").flatMap(entrantsIn);
  const free = state.playing.filter(({ id }) => !seated.has(id));

  async function submit({ missing, other, absent }) {
    if (!missing) throw new Error("Choose the player who did not come.");
    await state.send("PUT", `/rounds/${roundNumber}/games`, without(state.round(roundNumber), missing, other));
    if (absent) await state.send("PATCH", `/teams/${missing}`, { absent });
  }

  ask("A player did not come", {
    about: `This changes one game of round ${roundNumber}. A game with a hand or a result cannot be changed.`,
    fields: [
      choice("missing", "Who is missing", [CHOOSE, ...options(movable).sort(([, one], [, other]) => one.localeCompare(other))], { wide: true }),
      choice("other", "Who takes the seat", [...options(free), [undefined, "Nobody: the other three sit out"]], { wide: true }),
      tick("absent", "Mark the missing player absent, so that later rounds leave them out", { wide: true }),
    ],
    values: { missing: player, other: free[0]?.id, absent: true },
    label: "Change the game",
    submit,
  });
}

function without({ games, byes }, missing, other) {
  const sitting = byes.map(({ id }) => id).filter((id) => id !== other);
  const short = games.find((game) => idsIn(game).includes(missing));
  if (!short) throw new Error("That player has no game in this round now. Cancel, and check the tables.");
  if (!other) {
    const stranded = idsIn(short).filter((id) => id !== missing);
    return { games: games.filter((game) => game !== short).map(asPaired), byes: [...sitting, ...stranded] };
  }
  const swap = (side) => side.map((id) => (id === missing ? other : id));
  return { games: games.map(asPaired).map(({ table, ns, ew }) => ({ table, ns: swap(ns), ew: swap(ew) })), byes: sitting };
}
