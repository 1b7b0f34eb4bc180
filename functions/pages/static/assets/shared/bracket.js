// Which of a bracket's games a screen shows.

/** Once the tournament has finished, those that it never reached are left out. */
export function gamesToShow({ games }, { status, current_round }) {
  const wasReached = (game) => game.round <= current_round && game.status !== "undrawn";
  return games.filter((game) => game.status !== "not_needed" && (status !== "finished" || wasReached(game)));
}
