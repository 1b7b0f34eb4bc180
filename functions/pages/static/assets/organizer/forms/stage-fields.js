// A stage's settings. Each is shown only for the draws that take it, and after the stage that it needs.

import { entrantWords, isIndividual } from "../../shared/entrants.js";
import { DRAWS, drawsFor } from "../draws.js";
import { choice, group, list, minutes, moment, number, some, tick } from "./fields.js";

const LENGTHS = [[1, "One game"], ...[3, 5, 7].map((games) => [games, `Best of ${games} games`])];

const drawThat = (trait) => (stage) => Boolean(DRAWS[stage.draw]?.[trait]);
const isKnockout = drawThat("isKnockout");
const isOpenPlay = drawThat("isOpenPlay");
const isCalled = ({ tables }) => tables !== undefined;
const isLater = (_, previous) => Boolean(previous);
const wideTick = (key, label, when, hint) => tick(key, label, { when, hint, wide: true });

const pairing = (settings) => [
  choice("draw", "Pairing", drawsFor(settings).map((name) => [name, DRAWS[name].label]), { wide: isIndividual(settings) }),
  number("rounds", "Rounds", { when: drawThat("takesRounds") }),
  number("pools", "Pools", { when: drawThat("takesPools"), hint: "Blank for none." }),
  number("per_pool", "Teams from each pool", {
    when: (_, previous) => Boolean(previous?.pools),
    hint: "Blank to go by the standings alone.",
  }),
  number("teams", `${entrantWords(settings).Many} that qualify`, {
    when: isLater,
    hint: isIndividual(settings) ? "Blank for everyone." : "In all. Blank for everyone, or for just those from each pool.",
  }),
  tick("rematches", "Allow rematches", { when: drawThat("takesRematches") }),
];

const CALLING = [
  number("tables", "Tables", { hint: "Games are called to them as they come free. Blank plays round by round." }),
  minutes("seat_seconds", "Minutes to sit down", { when: isCalled, mayBeZero: true, hint: "From the call until the game’s clock starts." }),
  minutes("turn_seconds", "Minutes to mend a score", { when: isCalled, mayBeZero: true, hint: "A finished game keeps its table so long." }),
];

const OPEN_PLAY = [
  minutes("seconds", "Minutes of open play", { when: isOpenPlay, hint: "No game is called after that." }),
  moment("until", "Or, open play ends at", { when: isOpenPlay, wide: true }),
  choice(
    "pair",
    "Who meets whom",
    [
      ["by_record", "Winners meet winners"],
      ["any", "Longest wait first"],
    ],
    { when: isOpenPlay },
  ),
  number("max_losses", "Defeats that put a team out", { when: isOpenPlay, hint: "Blank for no limit. A team can buy back." }),
];

const knockout = (rules) => [
  choice("best_of", "Each match is", LENGTHS, { when: isKnockout }),
  group(
    "final",
    "The final is different",
    [
      choice("best_of", "The final is", [[undefined, "As long as the other matches"], ...LENGTHS]),
      some("rules", "A different rule for the final", rules),
    ],
    { optional: true, when: isKnockout },
  ),
  choice(
    "match_by",
    "A match goes to",
    [
      ["games", "Most games won"],
      ["total", "Higher total score"],
    ],
    {
      when: ({ best_of, final }) => best_of > 1 || final?.best_of > 1,
      hint: "For a total, every game is played.",
      wide: true,
    },
  ),
  wideTick("third_place", "Play for third place", drawThat("takesThirdPlace")),
  wideTick(
    "consolation",
    "A consolation knockout",
    drawThat("takesConsolation"),
    "For teams that lose their first match.",
  ),
  wideTick(
    "buy_back",
    "Beaten teams must buy back",
    drawThat("takesBuyBack"),
    "A first defeat puts a team out, unless you press Buy back for it.",
  ),
  number("buy_back_until", "Last round whose losers may buy back", {
    when: ({ buy_back }) => Boolean(buy_back),
    hint: "The knockout’s first is 1. Blank for any.",
  }),
  minutes("buy_back_seconds", "Minutes to buy back", {
    when: (stage) => Boolean(stage.buy_back) && isCalled(stage),
    mayBeZero: true,
  }),
];

/** `rules` are the fields of the house rules, which a stage or a final may change. */
export function stageList(rules, settings) {
  const fields = [
    ...pairing(settings),
    ...OPEN_PLAY,
    ...CALLING,
    ...knockout(rules),
    wideTick("carry", "Keep the points and wins from earlier stages", isLater),
    some("rules", "A different rule for this stage", rules),
  ];
  const fresh = ({ tables, seat_seconds = 120, turn_seconds = 60 } = {}) => ({
    draw: isIndividual(settings) ? "rotating" : "single_elimination",
    carry: true,
    tables,
    seat_seconds,
    turn_seconds,
    buy_back_seconds: 300,
  });
  return list("stages", null, group(null, "Stage", fields, { bare: true }), { fresh, handedDown: CALLING.map(({ key }) => key) });
}
