// A team's line in the standings, as every screen words it.

/** Until a game has ended, a rank says nothing: all are level, but for a bye. */
export const isRanked = ({ final, standings }) => final || standings.some(({ losses, ties }) => losses || ties);
