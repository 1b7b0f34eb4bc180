// Changing who meets whom. The server takes a round's games whole.

import { named } from "../shared/dom.js";
import { SEATS, seatName } from "../shared/seats.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { isSame } from "./forms/edits.js";
import { choice, group, list, number, tick } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { asPaired, hasScore, idsIn } from "./seats.js";

const options = (teams, one = "team") => [[undefined, `Choose a ${one}`], ...teams.map(({ id, name }) => [id, name])];
const teamsAt = (games) => games.flatMap(idsIn);
const freeTable = (games) => Math.max(0, ...games.map((game) => game.table)) + 1;

export function pairByHand(state, roundNumber) {
  const { games = [], byes = [] } = state.round(roundNumber) ?? {};
  const isCalled = Boolean(state.round(roundNumber)?.called ?? state.stage.tables);
  const { isIndividual, words } = state;
  const entrants = options(state.teams, words.one);
  const partners = (side) => group(side, null, SEATS[side].map((seat, place) => choice(String(place), seatName(seat), entrants)));
  const game = [
    number("table", "Table", { when: () => !isCalled }),
    ...SIDES.map((side) => (isIndividual ? partners(side) : choice(side, SIDE_NAMES[side], entrants))),
  ];
  const bye = isIndividual ? "Sit-out" : "Bye";
  const blank = Array.from({ length: state.gamesPerRound }, (_, place) => ({ table: place + 1 }));

  function submit(body) {
    const typed = isIndividual ? body.games.map(withPartners) : body.games;
    return state.send("PUT", `/rounds/${roundNumber}/games`, { ...body, games: isCalled ? numbered(typed, games) : typed });
  }

  ask(`Pair round ${roundNumber} by hand`, {
    about: `A game with a hand or a paper result must stay as it is. A ${words.one} ${isIndividual ? "who" : "that"} is left out scores nothing.`,
    fields: [
      list("games", "Games", group(null, "Game", game, { bare: true })),
      list("byes", `${bye}s`, choice(null, bye, entrants)),
    ],
    values: { games: games.length ? games.map(asPaired) : blank, byes: byes.map(({ id }) => id) },
    label: "Save the pairing",
    submit,
  });
}

function withPartners(game) {
  const [ns, ew] = SIDES.map((side) => Object.values(game[side]));
  if (![...ns, ...ew].every(Boolean)) throw new Error("Choose four players for every game, or remove the game.");
  return { ...game, ns, ew };
}

/** A called game's number is not asked for. One whose sides are unchanged keeps its own, and the rest take those left. */
function numbered(typed, before) {
  const kept = typed.map(({ ns, ew }) => before.map(asPaired).find((old) => isSame([old.ns, old.ew], [ns, ew]))?.table);
  const spare = typed.map((_, place) => place + 1).filter((table) => !kept.includes(table));
  return typed.map((game, place) => ({ ...game, table: kept[place] ?? spare.shift() }));
}

/** In a knockout's first round: a latecomer against a team with a bye, or a true qualifier in another's place. */
export async function seatTeam(state, { code, detail, round: number, team }) {
  const isLate = code === "can_be_seated";
  const { seeds } = await state.api.get("/bracket");
  const round = state.round(number);
  const byes = round.byes.map(({ id }) => id);
  const others = isLate ? byes : [...byes, ...teamsAt(round.games.filter((game) => !hasScore(game)))];
  const lowestFirst = seeds.filter(({ id }) => others.includes(id)).reverse();
  if (isLate && !byes.length) throw new Error("No team has a bye left, so there is nobody to seat this team against.");

  function submit({ other }) {
    const now = state.round(number);
    const [games, byes] = [now.games.map(asPaired), now.byes.map(({ id }) => id)];
    const swap = (id) => (id === other ? team : id);
    const swapped = ({ table, ns, ew }) => ({ table, ns: swap(ns), ew: swap(ew) });
    const added = { table: freeTable(games), ns: other, ew: team };
    const pairing = isLate
      ? { games: [...games, added], byes: byes.filter((id) => id !== other) }
      : { games: games.map(swapped), byes: byes.map(swap) };
    return state.send("PUT", `/rounds/${number}/games`, pairing);
  }

  ask(["Seat ", named(state.team(team).name), ` in round ${number}`], {
    about: isLate ? "The other team gives up its bye." : "The other team leaves the play-off.",
    fields: [choice("other", isLate ? "Against" : "In place of", options(lowestFirst).slice(1))],
    values: { other: lowestFirst.find(({ name }) => detail.includes(name))?.id },
    label: "Seat them",
    submit,
  });
}

export function pairStranded(state, roundNumber) {
  const busy = new Set(teamsAt(state.round(roundNumber).games.filter(hasScore)));
  const waiting = options(state.playing.filter(({ id }) => !busy.has(id)));

  async function submit({ ns, ew, absent }) {
    if (!ns || !ew || ns === ew) throw new Error("Choose two different teams.");
    const { games, byes } = state.round(roundNumber);
    const isPaired = (id) => id === ns || id === ew;
    const given = games.filter((game) => teamsAt([game]).some(isPaired));
    const table = given[0]?.table ?? freeTable(games);
    await state.send("PUT", `/rounds/${roundNumber}/games`, {
      games: [...games.filter((game) => !given.includes(game)).map(asPaired), { table, ns, ew }],
      byes: byes.map(({ id }) => id).filter((id) => !isPaired(id)),
    });
    if (!absent) return;
    for (const id of teamsAt(given)) if (!isPaired(id)) await state.send("PATCH", `/teams/${id}`, { absent });
  }

  ask("Pair two waiting teams", {
    about:
      (state.round(roundNumber).called ? "" : "They meet at the lower of their tables. ") +
      "Their old games go, with any forfeit. A game with a hand or a paper result cannot go.",
    fields: [
      choice("ns", "One team", waiting),
      choice("ew", "The other team", waiting),
      tick("absent", "Mark the missing teams absent, so that later rounds leave them out", { wide: true }),
    ],
    values: { absent: true },
    label: "Pair them",
    submit,
  });
}
