// A slip for each team: where it sits in each round, and against whom.

import { h, named } from "../shared/dom.js";
import { whole } from "../shared/paging.js";
import { seatsAt } from "../shared/seats.js";
import { column, inBatches, masthead, twoAcross, upTo } from "./parts.js";

// As many as fit on a page when every opponent has the longest name allowed.
const ROUNDS_A_SLIP = 10;
const LONG_NAME = 40;

export const schedules = {
  title: "Schedules",
  advice: "A slip for each team, in order of name. Print again if the draw changes.",

  async draw(api, tournament) {
    const reads = [api.get("/teams"), whole(api, "/rounds", "rounds"), api.get("/standings")];
    const [{ teams }, { rounds }, { standings }] = await Promise.all(reads);
    if (tournament.stages.every(isDrawnAsItGoes))
      throw new Error("These games are drawn as they are called, so there are no schedules. The scoreboard says who is next.");
    if (!rounds.length) throw new Error("No round is drawn yet, so there are no schedules.");
    const seating = new Map(rounds.map((round) => [round.number, seatsIn(round)]));
    // The standings have a column for every round planned, drawn or not.
    const drawn = new Map(rounds.map((round) => [round.number, round]));
    const stageOf = (number) => tournament.stages[(drawn.get(number) ?? rounds.at(-1)).stage - 1];
    const isListed = (number) => seating.get(number)?.size !== 0 && !isDrawnAsItGoes(stageOf(number));
    const planned = upTo(Math.max(standings[0]?.round_points.length ?? 0, ...seating.keys())).filter(isListed);
    const out = new Set(standings.filter((place) => place.out).map((place) => place.team.id));
    const slips = (team) => {
      const last = out.has(team.id) ? (planned.findLast((number) => seating.get(number)?.has(team.id)) ?? 0) : Infinity;
      const inRound = (number) => {
        const round = drawn.get(number);
        return line(number, round?.name, number > last ? resting("Out") : place(round, seating.get(number), team));
      };
      return inBatches(planned, ROUNDS_A_SLIP).map((numbers) => slip(tournament, team, numbers.map(inRound)));
    };
    return twoAcross([...teams].sort((a, b) => a.name.localeCompare(b.name)).flatMap(slips));
  },
};

const isDrawnAsItGoes = ({ tables, draw }) => Boolean(tables) && /elimination|open_play/.test(draw);

/** By team id. A team with a bye has a place with no opponent, and one that has yet to be called has no table. */
export const seatsIn = ({ games, byes }) =>
  new Map([...byes.map((team) => [team.id, {}]), ...games.flatMap(seatsAt).map((seat) => [seat.team.id, seat])]);

export const fitted = (name) => (name.length > LONG_NAME ? h("span", { class: "long" }, named(name)) : named(name));

const slip = (tournament, team, lines) =>
  h("article", { class: "piece slip" },
    masthead(tournament),
    h("h2", null, fitted(team.name), team.pool && h("small", null, ` Pool ${team.pool}`)),
    h("p", { class: "players" }, team.players.map((player, index) => [index > 0 && " & ", fitted(player)])),
    h("table", null,
      h("thead", null, h("tr", null, ["Round", "Table", "Seats", "Against"].map((label) => column(label)))),
      h("tbody", null, lines),
    ),
  );

const line = (number, name, cells) =>
  h("tr", null, h("th", { scope: "row" }, !name || name === `Round ${number}` ? number : h("small", null, name)), cells);

const resting = (words) => h("td", { colspan: 3, class: "resting" }, words);

/** A round that is not drawn has no `seats`, and is left to fill in. */
function place(round, seats, team) {
  if (!seats) return resting("");
  const seat = seats.get(team.id);
  if (!seat) return resting(team.pool && round.games.some(({ pool }) => pool) ? "Idle: no game, and no bye" : "Sits out this round");
  if (!seat.opponent) return resting("Bye");
  return [
    seat.table ? h("td", { class: "table-number" }, seat.table) : h("td", { class: "seats resting" }, "When called"),
    h("td", { class: "seats" }, seat.seat),
    h("td", null, fitted(seat.opponent.name)),
  ];
}
