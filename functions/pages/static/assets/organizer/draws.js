// The kinds of draw that the form offers, and the settings that each takes. A test compares it with the server's.

import { isIndividual } from "../shared/entrants.js";

export const DRAWS = {
  random: { label: "At random", takesRounds: true, takesRematches: true, takesPools: true },
  round_robin: { label: "Round robin", takesPools: true },
  swiss: { label: "Swiss", takesRounds: true, takesPools: true },
  rotating: { label: "New partners every round", takesRounds: true, isForIndividuals: true },
  progressive: { label: "Winners move up a table", takesRounds: true, isForIndividuals: true },
  manual: { label: "By hand", takesRounds: true, takesRematches: true, isByHand: true, isForAll: true },
  single_elimination: { label: "Knockout", isKnockout: true, takesThirdPlace: true, takesConsolation: true },
  double_elimination: { label: "Double knockout", isKnockout: true, takesBuyBack: true },
  open_play: { label: "Open play", isOpenPlay: true },
};

/** The names of the draws that suit a tournament's `entry`. The first is the usual one. */
export const drawsFor = (settings) =>
  Object.keys(DRAWS).filter((name) => DRAWS[name].isForAll || Boolean(DRAWS[name].isForIndividuals) === isIndividual(settings));
