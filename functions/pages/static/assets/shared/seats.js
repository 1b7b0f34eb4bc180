// Who sits where in a game. A team has a whole side, and a person has one seat and a partner.

import { membersOf } from "./entrants.js";
import { SIDES, SIDE_NAMES } from "./sides.js";

/** In the order of a side's members. */
export const SEATS = { ns: ["north", "south"], ew: ["east", "west"] };

export const seatName = (seat) => seat[0].toUpperCase() + seat.slice(1);

export const isOnSide = (side, id) => membersOf(side).some((member) => member.id === id);

/** Each entrant of a game, as `{team, table, side, seat, partner, opponent}`. A team has no `partner`. */
export const seatsAt = (game) =>
  SIDES.flatMap((side) =>
    membersOf(game[side]).map((team, place, members) => ({
      team,
      table: game.at_table,
      side,
      seat: game[side].members ? seatName(SEATS[side][place]) : SIDE_NAMES[side],
      partner: members[1 - place],
      opponent: game[side === "ns" ? "ew" : "ns"].team,
    })),
  );

export const seatOf = (game, id) => seatsAt(game).find(({ team }) => team.id === id);

export const sameSeats = (one, other) => idsAt(one) === idsAt(other);

const idsAt = (game) => String(seatsAt(game).map(({ team }) => team.id));
