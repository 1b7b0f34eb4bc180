// Which of a bracket's games are shown, and how they are cut into sheets that each fit a screen or a page.

// Eight games narrow to one in four columns, so every sheet is a whole branch.
export const SHEET_COLUMNS = 4;
export const SHEET_ROWS = 8;

/** Once the tournament has finished, those that it never reached are left out. */
export function gamesToShow({ games }, { status, current_round }) {
  const wasReached = (game) => game.round <= current_round && game.status !== "undrawn";
  return games.filter((game) => game.status !== "not_needed" && (status !== "finished" || wasReached(game)));
}

/**
 * Each sheet is `{name, columns, thirdPlace}`, and the match for third place is on the sheet that has the final.
 * `runsOf(columns)` chooses which of a side's columns share a sheet.
 */
export function sheetsOf(games, runsOf = (columns) => inRuns(columns, SHEET_COLUMNS)) {
  const inParts = (...parts) => games.filter(({ part }) => parts.includes(part));
  const isDouble = inParts("losers", "final").length > 0;
  const main = inParts("winners", "final", "second_final");
  const sides = [
    [isDouble ? "Winners’ side" : null, main],
    ["Losers’ side", inParts("losers")],
    ["Consolation", inParts("consolation")],
  ];
  return sides.flatMap(([name, side]) =>
    runsOf(columnsOf(side)).flatMap(branches).map((columns) => {
      const thirdPlace = columns.at(-1).includes(main.at(-1)) ? inParts("third_place")[0] : undefined;
      return { name, columns, thirdPlace };
    }),
  );
}

export function columnName([{ name, part, status }, ...others]) {
  if (part === "second_final" && status === "undrawn") return `${name}, if needed`;
  return others.length && name.endsWith("-final") ? `${name}s` : name;
}

/** Where a match's latest game is played, or null while it waits for a table. */
export const tableOf = ({ legs }) => legs.at(-1)?.at_table ?? null;

/** The match that an entrant comes from, by its `source`. */
export const feederOf = ({ winner_of, loser_of }, games) => games.find(({ id }) => id === (winner_of ?? loser_of));

function columnsOf(games) {
  const rounds = [...new Set(games.map((game) => game.bracket_round))];
  return rounds.map((round) => games.filter((game) => game.bracket_round === round));
}

function branches(columns) {
  const count = Math.ceil((columns[0]?.length ?? 0) / SHEET_ROWS);
  const shares = columns.map((games) => inRuns(games, Math.ceil(games.length / count)));
  return Array.from({ length: count }, (_, place) => shares.map((runs) => runs[place]).filter(Boolean));
}

function inRuns(items, size) {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, run) => items.slice(run * size, (run + 1) * size));
}
