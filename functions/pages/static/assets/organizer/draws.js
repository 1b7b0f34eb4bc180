// The kinds of draw that the form offers, and the settings that each takes. A test compares it with the server's.

export const DRAWS = {
  random: { label: "At random", takesRounds: true, takesRematches: true, takesPools: true },
  round_robin: { label: "Round robin", takesPools: true },
  swiss: { label: "Swiss", takesRounds: true, takesPools: true },
  manual: { label: "By hand", takesRounds: true, takesRematches: true, isByHand: true },
  single_elimination: { label: "Knockout", isKnockout: true, takesThirdPlace: true, takesConsolation: true },
  double_elimination: { label: "Double knockout", isKnockout: true, takesBuyBack: true },
  open_play: { label: "Open play", isOpenPlay: true },
};
