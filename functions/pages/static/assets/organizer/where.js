// Where a game is, in the hall's terms. Its `table` is only its address: people know it by `at_table`.

import { named } from "../shared/dom.js";

export const versus = ({ ns, ew }) => [named(ns.team.name), " against ", named(ew.team.name)];

/** "table 4". A game may be decided before it is called. */
export const tableOf = ({ at_table, status }) =>
  at_table ? `table ${at_table}` : status === "final" ? "no table" : "no table yet";

export const gameAddress = (state, { round, table }) => state.address({ tab: "game", round, table });

/** A remedy, for a game that a refusal or a warning names by its address. */
export function openGame(state, round, table) {
  const { at_table } = state.game(round, table) ?? {};
  const label = at_table ? `Open table ${at_table}` : "Open the game";
  return { label, act: () => (location.hash = gameAddress(state, { round, table })) };
}
