// Which game is which, and which hand is which.

import { SIDES } from "../../shared/sides.js";

export const CLOCKWISE = ["north", "east", "south", "west"];

export const bySide = (of) => ({ ns: of("ns"), ew: of("ew") });
export const sum = (figures) => figures.reduce((total, each) => total + each, 0);

/** All that tells a game from any other, even from one put in its place. Its `table` is its address, not where it is. */
export const matchOf = ({ round, table, ns, ew }) => ({ round, table, ns: seatedOn(ns), ew: seatedOn(ew) });

const seatedOn = ({ team, members }) => (members ? { ...team, members: members.map(({ id, name }) => ({ id, name })) } : team);

const idsOn = ({ id, members }) => members?.map((member) => member.id) ?? [id];

export const sameMatch = (a, b) =>
  a.round === b.round && a.table === b.table && SIDES.every((side) => String(idsOn(a[side])) === String(idsOn(b[side])));

/** Whether the game has that table now. Hands from any other table are held for the organizer. */
export const hasTable = (game, table) => game.at_table === table && !game.freed;

export const pathOf = ({ round, table }) => `/rounds/${round}/games/${table}`;

/** The header that makes a write fail if the game has changed since it was seen. */
export const asSeen = (game) => ({ "If-Match": `"${game.version}-x"` });

export const figuresOf = (hand) =>
  bySide((side) => {
    const { bids, blind, tricks } = hand[side];
    return { bids, blind: bids.map((_, place) => Boolean(blind[place])), tricks };
  });

export const sameFigures = (a, b) => JSON.stringify(figuresOf(a)) === JSON.stringify(figuresOf(b));

/** A finished game's scores before its penalties, which is how a table sends them from paper. */
export const finalScoreOf = (game) =>
  game.status === "final" ? bySide((side) => game[side].score + game[side].penalty_points) : null;

export const sameScore = (a, b) => Boolean(a && b) && SIDES.every((side) => a[side] === b[side]);

/** A hand as it is posted. Its teams, or its four people, keep it out of any other game. */
export const addressed = (hand, match) => ({
  ...hand,
  ...bySide((side) => ({ ...figuresOf(hand)[side], team: match[side].id, members: match[side].members && idsOn(match[side]) })),
});

/** `zeroIsNil` holds for a partner's own bid, in a game that has nil. */
export function bidsInWords({ bids, blind }, zeroIsNil) {
  const word = (bid, place) => (blind[place] ? "blind " : "") + (bid === 0 && zeroIsNil ? "nil" : bid);
  return bids.map(word).join(" + ");
}

export const handAt = (game, number) => game.hands.find((hand) => hand.number === number);

/** The entries that stand behind a hand: the one that made it, and any that agreed with it. */
export const idsBehind = (hand) => [hand.entry_id, ...(hand.agreed_entry_ids ?? [])].filter(Boolean);

export const wasAgreedWith = (hand) => hand.agreed_entry_ids?.length > 0;

/** Whether a hand has every figure that has been entered so far in an unfinished one. */
export function agreesWith(hand, unfinished) {
  const agrees = (side, kind) =>
    unfinished[side][kind].every((count, place) => count === null || count === hand[side][kind][place]);
  return SIDES.every((side) => agrees(side, "bids") && agrees(side, "tricks"));
}
