// Keying in a paper sheet, and correcting a hand.

import { asShown } from "./as-shown.js";
import { REASON, choice, group, several } from "./fields.js";
import { ask } from "./form.js";
import { SIDES } from "./parts.js";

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
export function addHand(desk, game, reason = "From the paper sheet") {
  const number = game.next_hand;
  ask(`Hand ${number}`, {
    about: ABOUT,
    fields: fields(desk, game),
    values: { reason },
    label: "Save hand",
    cancel: "Done",
    submit(values) {
      reason = values.reason;
      return desk.send("POST", `${game.path}/hands`, { number, ...posted(game, values) });
    },
    then(now) {
      const hasJustEnded = now.status === "final" && game.status !== "final";
      if (!hasJustEnded) addHand(desk, { ...now, path: game.path }, reason);
    },
  });
}

export function correctHand(desk, game, hand) {
  const typed = (side) => ({ ...side, blind: side.blind.map((is, seat) => (is ? seat : "")).join("") });
  const { send } = asShown(desk, game);
  ask(`Correct hand ${hand.number}`, {
    about: ABOUT,
    fields: fields(desk, game),
    values: { ns: typed(hand.ns), ew: typed(hand.ew) },
    label: "Save hand",
    submit: (values) => send("PUT", `${game.path}/hands/${hand.number}`, posted(game, values)),
  });
}

function fields(desk, game) {
  const { nil, contracts } = desk.round(game.round).rules;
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
    return { bids, tricks, blind: bids.map((_, seat) => blind.includes(seat)), team: game[key].team.id };
  };
  return { ns: side("ns"), ew: side("ew"), reason: values.reason };
}
