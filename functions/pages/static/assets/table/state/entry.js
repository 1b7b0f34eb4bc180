// An entry is one hand in the outbox. This is its state machine.
//
//   key         its name in storage
//   id          its `entry_id`, by which the server knows a retry
//   revision    counts its changes, so that a late reply or a second tap changes nothing
//   place       its tournament and table; `match` is its own game, wherever the table has moved on to
//   replaces    figures that it may overwrite: those that the players saw, and chose to change
//   isRecorded  whether it corrects a hand that was seen on the server's sheet
//   isMoved     whether it has lost its number, and takes the next free one when it is sent
//   distinct    the numbers of other phones' hands that the players have said it is not
//   question    { kind, ... }, while the players have to choose

import { sameFigures } from "./match.js";

export const GONE = "gone";

/** For each state, the state that each event leads to. */
export const TRANSITIONS = {
  // The server has not seen it.
  queued: { send: "sent", amend: "queued", move: "queued", remove: GONE, ask: "question", settle: GONE },
  // It may have arrived.
  sent: { settle: GONE, hold: "held", ask: "question", amend: "sent", remove: "removing" },
  question: { retry: "queued", amend: "queued", move: "queued", ask: "question", remove: GONE, settle: GONE },
  // The server keeps it for the organizer.
  held: { settle: GONE, retry: "sent" },
  // The players took it back after it may have arrived.
  removing: { miss: "removed", ask: "question" },
  // It is not on the sheet, but a request that timed out could still bring it there.
  removed: { remove: "removing", settle: GONE },
};

export function after(entry, event, changes) {
  const state = TRANSITIONS[entry.state][event];
  if (!state) throw new Error(`An entry that is ${entry.state} cannot ${event}.`);
  return { ...entry, question: null, ...changes, state, revision: entry.revision + 1 };
}

export const BLANK = { state: "queued", revision: 0, replaces: [], distinct: [], question: null };

/** The first release stored no state, and any of its entries may have arrived. */
export function upgraded({ trouble, ...stored }, place) {
  if (stored.state) return stored;
  return { ...BLANK, ...stored, id: stored.key, place, state: trouble?.held ? "held" : "sent" };
}

export const isUnsent = ({ state }) => state === "queued" || state === "sent";

/** Whether it is a further hand for the sheet, so that the hands after it count on its number. */
export const isNewHand = (entry) =>
  !entry.isRecorded &&
  (isUnsent(entry) ||
    (entry.state === "question" && !["unsaved", "not_removed"].includes(entry.question.kind)));

// No hand is dealt and played this fast.
const JUST_NOW_MS = 60_000;

export const isJustNow = (hand, now) => now - Date.parse(hand.played_at) < JUST_NOW_MS;

/** Among other phones' hands, one that may be this very hand: it has the same figures, or `isSuspect`. */
export function twinOf({ hand, distinct }, others, isSuspect) {
  const open = others.filter((other) => !other.struck && !distinct.includes(other.number));
  return open.find((other) => sameFigures(other, hand)) ?? open.find(isSuspect);
}
