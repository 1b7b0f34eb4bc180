// The Paper tab's rows, kept so that what is typed and not yet saved outlasts a look at another tab.

import { fill, h } from "../shared/dom.js";
import { notice } from "./notices.js";
import { idsIn } from "./seats.js";

const MOST_OFFERED = 3;

export const rows = new Map();
export const rowKey = (state, round, game) => [state.id, round.number, game.table, idsIn(game)].join();

addEventListener("beforeunload", (leaving) => {
  if ([...rows.values()].some((each) => each.isUnsaved())) leaving.preventDefault();
});

/** For a dialog: the tables whose typed scores are not saved, if there are any, with a way back to them. */
export function unsavedNotice(state) {
  const unsaved = (round) => round.games.filter((game) => game.at_table && rows.get(rowKey(state, round, game))?.isUnsaved());
  const line = (round) => {
    const games = unsaved(round);
    const back = ({ table, at_table }) => ({
      label: `Back to table ${at_table}`,
      act: () => (location.hash = state.address({ tab: "paper", round: round.number, table })),
    });
    const words = `Round ${round.number} has typed scores that are not saved: table ${games.map((game) => game.at_table).join(", ")}.`;
    return games.length > 0 && notice(words, "bad", games.slice(0, MOST_OFFERED).map(back));
  };
  const lines = () => state.rounds.map(line).filter(Boolean);
  if (!lines().length) return null;
  const element = h("div", { class: "stack" }, lines());
  // The press that opens the dialog also leaves a row, which may still be on its way.
  for (const row of rows.values()) row.saving()?.then(() => fill(element, lines()));
  return element;
}
