// Which events can change what is shown of one table.

import { seatOf, seatsAt } from "../seats.js";

const IN_PLAY = ["bids.placed", "hand.recorded"];

/** `game` is the last one seen at table `number`, if any. Its entrants' other games count, since they say where to go. */
export function concernsTable({ type, data }, number, game) {
  if (!data?.table) return type !== "round.warning";
  const isThatGame = game?.round === data.round && game.table === data.table;
  if (IN_PLAY.includes(type) && data.status !== "final") {
    return isThatGame ? data.version > game.version : data.at_table === number;
  }
  return data.at_table === number || (Boolean(game) && seatsAt(data).some(({ team }) => seatOf(game, team.id)));
}
