// Changing who meets whom. The server takes a round's games whole.

import { named } from "../shared/dom.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { choice, group, list, number, tick } from "./forms/fields.js";
import { ask } from "./forms/form.js";

const options = (teams) => [[undefined, "Choose a team"], ...teams.map(({ id, name }) => [id, name])];
const seats = ({ table, ns, ew }) => ({ table, ns: ns.team.id, ew: ew.team.id });
const teamsAt = (games) => games.flatMap((game) => SIDES.map((side) => game[side].team.id));
const hasScore = (game) => game.hand_count > 0 || game.held_count > 0;
const freeTable = (games) => Math.max(0, ...games.map((game) => game.table)) + 1;

export function pairByHand(state, roundNumber) {
  const { games = [], byes = [] } = state.round(roundNumber) ?? {};
  const isCalled = Boolean(state.round(roundNumber)?.called ?? state.stage.tables);
  const teams = options(state.teams);
  const game = [
    number("table", "Table", { when: () => !isCalled }),
    ...SIDES.map((side) => choice(side, SIDE_NAMES[side], teams)),
  ];
  const blank = Array.from({ length: state.playing.length >> 1 }, (_, place) => ({ table: place + 1 }));
  ask(`Pair round ${roundNumber} by hand`, {
    about: "A game with a hand or a paper result must stay as it is. A team that is left out scores nothing.",
    fields: [
      list("games", "Games", group(null, "Game", game, { bare: true })),
      list("byes", "Byes", choice(null, "Bye", teams)),
    ],
    values: { games: games.length ? games.map(seats) : blank, byes: byes.map(({ id }) => id) },
    label: "Save the pairing",
    submit: (body) =>
      state.send("PUT", `/rounds/${roundNumber}/games`, isCalled ? { ...body, games: numbered(body.games, games) } : body),
  });
}

/** A called game's number is not asked for. One whose teams are unchanged keeps its own, and the rest take those left. */
function numbered(typed, before) {
  const kept = typed.map(({ ns, ew }) => before.map(seats).find((old) => old.ns === ns && old.ew === ew)?.table);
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
    const [games, byes] = [now.games.map(seats), now.byes.map(({ id }) => id)];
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
      games: [...games.filter((game) => !given.includes(game)).map(seats), { table, ns, ew }],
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
