// How far a round has got.

export const isInPlay = (round) => round != null && round.status !== "closed";

export const hasExtraTime = (game, round) => game.status !== "final" && game.ends_at !== round.ends_at;
