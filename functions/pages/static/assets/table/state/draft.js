// The hand being entered. The rules say which figures to ask for; only the server judges them.

import { SIDES } from "../../shared/sides.js";
import { bySide, figuresOf, sum } from "./match.js";

export const TRICKS = 13;

export const styleOf = (rules, number) => ({
  hasNil: Boolean(rules.nil),
  hasBlind: rules.nil?.blind_points != null || rules.contracts.some((row) => row.blind),
  bidsItself: number === 1 && Boolean(rules.first_hand?.bids_itself),
});

export function blankDraft(match, number, style, byPartner = style.hasNil) {
  const draft = { match, number, style, step: "bids", isTouched: false };
  clearBids(draft, style.bidsItself ? 0 : byPartner ? 2 : 1);
  if (style.bidsItself) askForTricks(draft);
  return draft;
}

/** A draft at its tricks, from a hand that has its bids at least. */
export function draftOf(match, style, hand) {
  const draft = { match, number: hand.number, style, dealer: hand.dealer, ...copyOf(figuresOf(hand)) };
  askForTricks(draft);
  return draft;
}

export function clearBids(draft, figuresEach) {
  const each = (value) => Array(figuresEach).fill(value);
  Object.assign(
    draft,
    bySide(() => ({ bids: each(null), blind: each(false), tricks: [] })),
  );
}

export function askForTricks(draft) {
  Object.assign(draft, { step: "tricks", filledIn: null });
  for (const side of SIDES) {
    const { bids, tricks } = draft[side];
    const needsPartners = draft.style.hasNil && bids.includes(0);
    if (needsPartners && tricks.length !== 2) draft[side].tricks = [null, null];
    else if (tricks.length === 0) draft[side].tricks = [null];
  }
}

/** Once all rows but one are given, that one gets the tricks that are left. */
export function takeTricks(draft, side, place, count) {
  draft[side].tricks[place] = count;
  const rows = SIDES.flatMap((each) => draft[each].tricks.map((_, at) => [each, at]));
  const others = rows.filter(([each, at]) => each !== side || at !== place);
  const isOpen = ([each, at]) => draft[each].tricks[at] === null || draft.filledIn === each + at;
  const open = others.length === 1 ? others : others.filter(isOpen);
  draft.filledIn = null;
  if (open.length !== 1) return;
  const [[lastSide, lastPlace]] = open;
  draft[lastSide].tricks[lastPlace] = null;
  const left = TRICKS - sum(allOf(draft, "tricks"));
  if (left < 0) return;
  draft[lastSide].tricks[lastPlace] = left;
  draft.filledIn = lastSide + lastPlace;
}

export const allOf = (draft, kind) => SIDES.flatMap((side) => draft[side][kind]);

export const handOf = (draft) => ({ number: draft.number, dealer: draft.dealer, ...figuresOf(draft) });

// Older tablets have no `structuredClone`.
const copyOf = (value) => JSON.parse(JSON.stringify(value));
