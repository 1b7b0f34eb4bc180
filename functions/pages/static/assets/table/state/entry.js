// An entry is one `hand` in the outbox, or a game's final `score` from paper. This is its state machine.
//
//   key         its name in storage
//   id          its `entry_id`, by which the server knows a retry
//   revision    counts its changes, so that a late reply or a second tap changes nothing
//   place       its tournament, and the table whose card sends it
//   match       its own game, wherever that has gone, and whichever game has the table now
//   replaces    figures that it may overwrite: those that the players saw, and chose to change
//   isRecorded  whether it corrects a hand that was seen on the server's sheet
//   isMoved     whether it has lost its number, and takes the next free one when it is sent
//   distinct    the numbers of other phones' hands that it is known not to be
//   question    { kind, ... }, while the players have to choose

import { sameFigures } from "./match.js";

export const GONE = "gone";

/** For each state, the state that each event leads to. */
const TRANSITIONS = {
  // The server has not seen it.
  queued: { send: "sent", amend: "queued", move: "queued", remove: GONE, ask: "question" },
  // It may have arrived.
  sent: {
    send: "sent",
    amend: "sent",
    move: "sent",
    remove: "removing",
    ask: "question",
    hold: "held",
    settle: GONE,
  },
  question: { retry: "queued", amend: "queued", move: "queued", ask: "question", remove: GONE, settle: GONE },
  // The server keeps it for the organizer.
  held: { settle: GONE, retry: "sent" },
  // The players took it back after it may have arrived.
  removing: { notFound: "removed", ask: "question" },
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
  !entry.score &&
  !entry.isRecorded &&
  (isUnsent(entry) ||
    (entry.state === "question" && !["unsaved", "not_removed"].includes(entry.question.kind)));

// No hand is dealt and played this fast.
const JUST_NOW_MS = 60_000;

export function isJustBefore(hand, time) {
  const gap = time - Date.parse(hand.played_at);
  return gap >= 0 && gap < JUST_NOW_MS;
}

/** Another phone's hand that may be this very hand, though the entry is to go under a number of its own. */
export function duplicateOf({ hand, distinct }, hands, isOurs) {
  const others = hands.filter((each) => !each.struck && !isOurs(each) && !distinct.includes(each.number));
  const isLatest = (other) => other === hands[hands.length - 1];
  return (
    others.find((other) => sameFigures(other, hand)) ??
    others.find((other) => other.number === hand.number) ??
    others.find((other) => isLatest(other) && isJustBefore(other, Date.parse(hand.played_at)))
  );
}
