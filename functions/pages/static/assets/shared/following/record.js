// How one team or person stands, in a line.

import { hiddenNote, isRanked, isRankedByBracket, rankingFigure } from "../places.js";
import { CUT_WORDS, byPool } from "../pools.js";

/** "Rank 3 · 640 points · 2 won, 1 lost". */
export function recordOf(place, state) {
  const deciding = !isRankedByBracket(state.tournament, state.round) && rankingFigure(state.tournament);
  const hiddenFrom = state.standings.hidden_from_round;
  if (hiddenFrom === 1) return hiddenNote(state.standings);
  const record = `${place.wins} won, ${place.losses} lost${place.ties ? `, ${place.ties} tied` : ""}`;
  const satOut = place.sit_outs && `sat out ${place.sit_outs}`;
  const facts = [...standing(place, state), deciding?.unit && `${deciding.of(place)} ${deciding.unit}`, record, satOut, hiddenFrom && `as after round ${hiddenFrom - 1}`];
  return facts.filter(Boolean).join(" · ");
}

/** A team's rank: in its pool, while there are pools. */
function standing({ team, rank }, { tournament, standings, round, next }) {
  const pools = byPool(standings, tournament, round ?? next)?.pools ?? [];
  const inPool = pools.flatMap(({ places }) => places).find((place) => place.team.id === team.id);
  const shown = isRanked(standings) && (inPool ? inPool.pool_rank : rank);
  return [inPool && `Pool ${inPool.pool}`, shown && `Rank ${shown}`, inPool?.cut && `${CUT_WORDS[inPool.cut]} so far`];
}
