// Who enters a tournament: teams, or people who come alone and change partners.

export const isIndividual = (tournament) => tournament?.entry === "individual";

// The words for whoever is on the roster, as in `Find a ${one}` and `${Many} so far`. A `side` is half of a table.
export const entrantWords = (tournament) =>
  isIndividual(tournament)
    ? { one: "player", many: "players", One: "Player", Many: "Players", side: "pair", sides: "pairs", Bye: "Sits out" }
    : { one: "team", many: "teams", One: "Team", Many: "Teams", side: "team", sides: "teams", Bye: "Bye" };

// The entrants on one side of a game, each with an `id` and a `name`: two people, or one team.
export const membersOf = (side) => side.members ?? [side.team];
