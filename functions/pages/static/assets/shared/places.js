// A team's line in the standings, as every screen words it.

/** Whether any team is below first place. */
export const hasOrder = (standings) => standings.some(({ rank }) => rank > 1);

/** Until a game has ended, a rank says nothing: all are level, but for a bye. */
export const isRanked = ({ final, standings }) =>
  final || (hasOrder(standings) && standings.some(({ losses, ties }) => losses || ties));
