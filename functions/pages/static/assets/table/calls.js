// A table between games, where games are called to tables as they come free.

import { h, named } from "../shared/dom.js";
import { card } from "./card.js";

const muted = (words) => h("p", { class: "muted" }, words);

/** Where the game that was here has gone. */
export function departure({ departed }) {
  if (!departed) return null;
  const teams = [named(departed.ns.team.name), " against ", named(departed.ew.team.name)];
  if (departed.at_table === null || departed.freed)
    return card("This game is back in the queue", h("p", null, teams, ". Watch the scoreboard for your call."));
  const table = `table ${departed.at_table}`;
  return card(`This game has moved to ${table}`, h("p", null, teams, `. Scan ${table}’s card to keep score there.`));
}

/** What the table itself is waiting for. */
export function nextCall({ game, known, words }) {
  if (known.closed) return card("This table is closed", muted("No more games are called here until the organizer opens it."));
  if (known.round?.called && !game.freed) return muted(`Once both ${words.sides} have confirmed, the table is free for its next game.`);
  return card("This table is free", muted("The next game shows here as soon as it is called."));
}

/** The teams that have just played learn their next table only when they are called. */
export function whenCalled({ game, words }, news) {
  if (news?.goesOn) return card("Stay at this table", muted("The match keeps its table."));
  if (game.freed) return null;
  return card("Where to go next", h("p", null, `Watch the scoreboard. It calls each ${words.one} to the next table.`));
}
