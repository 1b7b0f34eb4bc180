// The kinds of draw that the form offers, and the settings that each takes. A test compares it with the server's.

export const DRAWS = {
  random: { label: "At random", takesRounds: true, takesRematches: true },
  round_robin: { label: "Round robin" },
  swiss: { label: "Swiss", takesRounds: true },
  manual: { label: "By hand", takesRounds: true, takesRematches: true, isByHand: true },
  single_elimination: { label: "Knockout" },
  double_elimination: { label: "Double knockout" },
};
