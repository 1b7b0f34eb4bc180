// Every setting of a tournament, in an organizer's words.

import { isIndividual } from "../../shared/entrants.js";
import { aside, byName, choice, folded, group, lines, list, minutes, number, several, text, tick } from "./fields.js";
import { stageList } from "./stage-fields.js";

const OFF = { empty: null, hint: "Blank for none." };
const BARE = { bare: true };
const optional = (key, label, fields, fresh) => group(key, label, fields, { optional: true, fresh });

const BASICS = [
  number("target", "Score that wins", { empty: null, hint: "Blank plays out the clock." }),
  minutes("seconds", "Minutes a round", { empty: null, hint: "Blank for untimed." }),
];

const ENDINGS = [
  choice("buzzer", "At the buzzer", [
    ["finish_hand", "Finish the hand"],
    ["stop", "Stop at once"],
  ]),
  choice("tie", "A tie", [
    ["stands", "Stands"],
    ["extra_hand", "Gets an extra hand"],
  ]),
  choice("higher_bid", "With level scores, the higher bid wins", [
    [null, "No"],
    ["last_hand", "In the last hand"],
    ["whole_game", "Over the whole game"],
  ], { empty: null }),
  number("max_hands", "Most hands", OFF),
  number("min_hands", "Fewest hands", OFF),
  choice("min_hands_for", "The fewest hands hold back", [
    ["buzzer", "Only the buzzer"],
    ["every_ending", "Every ending"],
  ], { hint: "What cannot end a game before the fewest hands." }),
  number("floor", "Score that loses", OFF),
  optional("set_limit", "Being set too often loses", [
    number("total", "Sets in all"),
    number("in_a_row", "Sets in a row"),
  ]),
  minutes("break_seconds", "Minutes between rounds", OFF),
];

const BIDDING = [
  number("min_team_bid", "Lowest bid for a side", OFF),
  number("min_table_bid", "Lowest bid for the table", OFF),
  several("forbidden_bids", "Forbidden bids", { empty: [], hint: "Such as 1 2 3." }),
  optional(
    "nil",
    "Nil bids",
    [
      number("points", "Points for nil"),
      number("blind_points", "Points for blind nil", OFF),
      choice("failed_tricks", "A failed nil's tricks", [
        ["bags", "Are bags"],
        ["help", "Help the partner"],
        ["ignored", "Are ignored"],
      ]),
    ],
    { points: 100 },
  ),
  list(
    "contracts",
    "Special bids",
    group(
      null,
      "Special bid",
      [
        several("bids", "Lowest and highest bid", { hint: "Such as 10 13." }),
        number("behind", "Only when behind by"),
        number("made", "Points if made"),
        number("set", "Points if set", { hint: "A loss is negative." }),
        number("made_per_book", "Or, a book if made"),
        number("set_per_book", "Or, a book if set"),
        tick("blind", "Bid blind"),
      ],
      BARE,
    ),
  ),
  optional("first_hand", "A special first hand", [
    tick("bids_itself", "It bids itself"),
    number("min_books", "Fewer books than this loses", OFF),
  ]),
];

const SCORING = [
  choice("set", "A missed bid", [
    ["minus_bid", "Loses 10 a trick bid"],
    ["zero", "Scores nothing"],
  ]),
  choice("bag_points", "A bag scores", [
    [1, "1 point"],
    [0, "Nothing"],
  ]),
  optional(
    "bag_penalty",
    "Bags cost points",
    [number("every", "For every so many bags"), number("points", "Points lost")],
    { every: 10, points: 100 },
  ),
  optional(
    "too_many_books",
    "Taking too many is a set",
    [tick("double_bid", "Twice the bid is a set"), number("bags", "Bags in one hand that are a set", OFF)],
    { double_bid: true },
  ),
  optional("boston", "Taking all 13 is a Boston", [
    number("points", "Points for a Boston", OFF),
    tick("wins", "It wins the game"),
  ]),
];

const CARDS = [
  choice("first_lead", "The first trick", [
    ["dealers_left", "Dealer's left leads"],
    ["two_of_clubs", "The 2 of clubs leads"],
    ["lowest_club", "Everyone's lowest club"],
  ], { wide: true }),
  choice("spade_lead", "Spades may be led", [
    ["broken", "Once broken"],
    ["any_time", "At any time"],
  ]),
  optional(
    "deck",
    "Jokers or extra trumps",
    [
      several("top_trumps", "Top trumps, highest first", { hint: "XB and XL are the jokers." }),
      several("without", "Cards left out", { hint: "H2 is the 2 of hearts." }),
    ],
    { top_trumps: ["XB", "XL"], without: ["H2", "C2"] },
  ),
];

const NOTES = list("notes", "Paragraphs for the rule sheet", lines(null, "Paragraph", { wide: true, empty: "" }));

const STEP = group(
  null,
  "Step",
  [
    number("points", "Points lost"),
    number("books", "Books lost"),
    tick("to_opponents", "Books are handed over"),
    tick("set", "The side is set"),
    tick("opponents_make", "Opponents make their bid"),
    tick("forfeit", "Forfeit"),
    tick("disqualify", "Disqualify"),
    tick("monitor", "Send a monitor"),
  ],
  BARE,
);

const PENALTIES = byName(
  "penalties",
  "Offences",
  group(
    null,
    "Offence",
    [
      text("name", "Offence"),
      list("value", "The first time, the second, and so on. An empty step is a warning.", STEP),
    ],
    BARE,
  ),
  { fresh: { value: [{}] } },
);

const RANKING_KEYS = [
  ["win_rate", "Share of games won"],
  ["points_per_game", "Points a game"],
  ["opponent_win_rate", "Opponents' share of games won"],
  ["points_against_per_game", "Fewest points against a game"],
  ["points", "Points"],
  ["wins", "Wins"],
  ["head_to_head", "Head to head"],
  ["point_difference", "Point difference"],
  ["points_against", "Fewest points against"],
  ["opponent_wins", "Opponents' wins"],
];

export const NAME = text("name", "Tournament name", { wide: true, empty: "" });

const ENTRIES = [
  ["team", "Teams of two"],
  ["individual", "Players on their own, who change partners"],
];

export const standingsFields = (settings) => folded("Standings", [
  group("standings", null, [
    number("win_bonus", "Bonus for a win", { empty: 0 }),
    number("bye", "Points for a bye", { empty: "average", hint: "Blank for an average score.", when: () => !isIndividual(settings) }),
    list("ranking", "Rank by, in order", choice(null, "Measure", RANKING_KEYS)),
  ]),
]);

/** `preview` is the element that goes under the stages. The fields suit the `entry` of `settings`. */
export const allSettings = (preview, settings, { isEntryFixed } = {}) => [
  ...(isEntryFixed ? [] : [choice("entry", "Who enters", ENTRIES, { wide: true })]),
  group("rules", null, [
    ...BASICS,
    folded("How a game ends", ENDINGS),
    folded("Bidding", BIDDING),
    folded("Scoring", SCORING),
    folded("The cards", CARDS),
    folded("Penalties", [PENALTIES]),
    folded("Your own rules", [NOTES]),
  ]),
  folded("Rounds and stages", [
    stageList([BASICS, ENDINGS, BIDDING, SCORING, CARDS, PENALTIES, NOTES].flat(), settings),
    aside(preview),
  ]),
  standingsFields(settings),
  folded("Results", [
    tick("table_results", "Tables may send a final score from paper", { wide: true }),
    number("hide_from_round", "Hide results from round", {
      empty: null,
      hint: "Only officials see them until you reveal them. Blank hides nothing.",
    }),
  ]),
];
