// Where a finished game sends its players under the progressive draw, before the next round is drawn.

export const MOVE_CAVEAT = "Partners split. A sit-out or a late change may move you elsewhere, so check when the round closes.";

export function moveAfter({ table, winner }, side) {
  if (!winner) return "Moved by lot";
  if (winner === side) return table === 1 ? "Stay at table 1" : `Up to table ${table - 1}`;
  return table === 1 ? "To the last table" : `Stay at table ${table}`;
}
