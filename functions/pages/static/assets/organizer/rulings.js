// Giving rulings, putting them in words, and taking them back.

import { figure, named } from "../shared/dom.js";
import { SIDES, SIDE_INITIALS } from "../shared/sides.js";
import { clockFace } from "../shared/time.js";
import { asShown } from "./as-shown.js";
import { REASON, choice, minutes, number, text } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { button, count, spoken } from "./parts.js";

export function gameRulings(state, game) {
  const teams = SIDES.map((side) => [side, game[side].team.name]);
  const sides = [[undefined, "Choose a team"], ...teams];
  const offences = Object.keys(state.round(game.round)?.rules.penalties ?? {}).map((each) => [
    each,
    spoken(each),
  ]);
  const isOneOff = { when: ({ offence }) => !offence };
  const { send } = asShown(state, game);
  const ruling = (kind, label, fields, about) =>
    button(label, () =>
      ask(label, {
        about,
        fields: [...fields, REASON],
        label: "Give the ruling",
        submit: (values) => send("POST", `${game.path}/rulings`, { kind, ...values }),
      }),
    );
  return [
    state.may("monitor") &&
      ruling("penalty", "Penalty", [
        choice("side", "Against", sides),
        choice("offence", "Offence", [...offences, [undefined, "A one-off"]]),
        number("points", "Points off", isOneOff),
        number("books", "Books off", isOneOff),
        number("hand", "In hand", { hint: "Blank for the one being played." }),
        text("monitor_name", "Monitor's name", { hint: "If one is sent." }),
      ]),
    state.may("scorer") &&
      ruling(
        "result",
        "Final scores from paper",
        teams.map((team) => number(...team)),
        "Leave out the winner's bonus. These replace the hands and penalties so far.",
      ),
    state.inCharge && [
      ruling("forfeit", "Forfeit", [choice("side", "Who forfeits", [...sides, ["both", "Both teams"]])]),
      ruling("extra_time", "Extra time", [minutes("seconds", "Minutes")], "Only this table's buzzer moves."),
    ],
  ];
}

export function ruleOnTeam(state, team) {
  const only = (wanted, hint) => ({ when: ({ kind }) => kind === wanted, hint });
  ask(["Ruling on ", named(team.name)], {
    fields: [
      choice(
        "kind",
        "Ruling",
        [
          ["adjust", "Add or take off points"],
          ["tiebreak", "Put above the teams that it is level with"],
          ["withdraw", "Withdraw: it keeps its points and plays no more"],
          ["disqualify", "Disqualify the team, or one player"],
        ],
        { wide: true },
      ),
      number("points", "Points", only("adjust", "A minus takes them off.")),
      text("player", "Player", only("disqualify", "Blank for the whole team.")),
      text("substitute", "Substitute", only("disqualify", "With one, the team plays on.")),
      REASON,
    ],
    label: "Give the ruling",
    submit: (values) => state.send("POST", `/teams/${team.id}/rulings`, values),
  });
}

export function withReason(state, label, path) {
  ask(label, { fields: [REASON], label, submit: (values) => state.send("POST", path, values) });
}

export function undo(state, label, path, query) {
  const submit = ({ reason }) =>
    state.send("DELETE", `${path}?${new URLSearchParams({ ...query, ...(reason && { reason }) })}`);
  ask(label, { fields: [REASON], label, look: "danger", submit });
}

/** `path` is that of the game or the team. */
export const takeBack = (state, path, id) =>
  button("Take back", () => undo(state, "Take back the ruling", `${path}/rulings/${id}`), {
    id: `take-back-${id}`,
  });

export function inWords(ruling) {
  const { kind, side, offence, points, books, seconds, player, substitute } = ruling;
  const terms = [
    { ...SIDE_INITIALS, both: "both sides" }[side],
    offence && named(offence),
    points && `${figure(points)} points`,
    books && count(books, "book"),
    ...["set", "forfeit", "disqualify", "monitor"].filter((term) => ruling[term]),
    kind === "result" && `${figure(ruling.ns)} to ${figure(ruling.ew)}`,
    seconds && clockFace(seconds),
    player && named(player),
    substitute && ["replaced by ", named(substitute)],
  ];
  return [spoken(kind), terms.filter(Boolean).map((term, place) => [place ? ", " : ": ", term])];
}
