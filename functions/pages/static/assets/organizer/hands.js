// Keying in a paper sheet, and correcting a hand.

import { SIDES } from "../shared/sides.js";
import { asShown } from "./as-shown.js";
import { REASON, choice, group, several } from "./forms/fields.js";
import { ask } from "./forms/form.js";

const ABOUT = "Give one figure for a side, or one for each partner, as in 4 3. A nil needs both.";
const BLIND = [
  ["", "No"],
  ["0", "Yes, or the first partner"],
  ["1", "The second partner"],
  ["01", "Both partners"],
];

/** "4+3 / 8". */
export const played = ({ bids, blind, tricks }) =>
  `${bids.map((bid, seat) => (blind[seat] ? `blind ${bid}` : bid)).join("+") || "–"} / ${tricks.join("+")}`;

/** Asks for one hand after another, until the game is over or the sheet is done. */
export function addHand(state, game, reason = "From the paper sheet") {
  const number = game.next_hand;
  ask(`Hand ${number}`, {
    about: ABOUT,
    fields: fields(state, game),
    values: { reason },
    label: "Save hand",
    cancel: "Done",
    unsaved: (values) =>
      SIDES.some((side) => values[side].bids.length || values[side].tricks) &&
      `Hand ${number} is not saved. Press Save hand to keep it.`,
    submit(values) {
      reason = values.reason;
      return state.send("POST", `${game.path}/hands`, { number, ...posted(game, values) });
    },
    then(now) {
      const hasJustEnded = now.status === "final" && game.status !== "final";
      if (!hasJustEnded) addHand(state, { ...now, path: game.path }, reason);
    },
  });
}

export function correctHand(state, game, hand) {
  const typed = (side) => ({ ...side, blind: side.blind.map((is, seat) => (is ? seat : "")).join("") });
  const { send } = asShown(state, game);
  ask(`${hand.struck ? "Restore" : "Correct"} hand ${hand.number}`, {
    about: ABOUT,
    fields: fields(state, game),
    values: { ns: typed(hand.ns), ew: typed(hand.ew) },
    label: "Save hand",
    submit: (values) => send("PUT", `${game.path}/hands/${hand.number}`, posted(game, values)),
  });
}

function fields(state, game) {
  const { nil, contracts } = state.round(game.round).rules;
  const hasBlind = nil?.blind_points != null || contracts.some((each) => each.blind);
  const figures = [
    several("bids", "Bid", { empty: [] }),
    several("tricks", "Tricks"),
    choice("blind", "Blind", BLIND, { when: () => hasBlind }),
  ];
  return [...SIDES.map((side) => group(side, game[side].team.name, figures)), REASON];
}

function posted(game, values) {
  const side = (key) => {
    const { bids, tricks, blind = "" } = values[key];
    const { team, members } = game[key];
    return { bids, tricks, blind: bids.map((_, seat) => blind.includes(seat)), team: team.id, members: members?.map(({ id }) => id) };
  };
  return { ns: side("ns"), ew: side("ew"), reason: values.reason };
}
