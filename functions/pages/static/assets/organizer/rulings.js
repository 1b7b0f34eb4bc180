// Giving rulings, putting them in words, and taking them back.

import { figure, h, named } from "../shared/dom.js";
import { isOnSide } from "../shared/seats.js";
import { SIDES, SIDE_INITIALS } from "../shared/sides.js";
import { clockFace } from "../shared/time.js";
import { asShown } from "./as-shown.js";
import { REASON, choice, minutes, number, text, tick } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { playerLeaves, standInField } from "./missing-players.js";
import { button, count, everyPage, spoken } from "./parts.js";
import { entrantsIn, sideOptions } from "./seats.js";

const ON_A_TEAM = ["adjust", "tiebreak", "withdraw", "disqualify", "buy_back"];

/** `hasPenalty` says whether one stands in the game. */
export function gameRulings(state, game, hasPenalty) {
  if (!state.isOpenToRulings(game)) return [];
  const teams = SIDES.map((side) => [side, game[side].team.name]);
  const sides = sideOptions(state, game);
  const partners = state.isIndividual ? entrantsIn(game).map(({ id, name }) => [id, `${name} alone`]) : [];
  const rules = state.round(game.round)?.rules;
  const offences = Object.keys(rules?.penalties ?? {}).map((each) => [each, spoken(each)]);
  const keepPenalties = tick("keep_penalties", "Keep the penalties already given", {
    wide: true,
    hint: "They are taken off these scores. Untick this if the sheet already allows for them.",
    when: () => hasPenalty,
  });
  const isOneOff = { when: ({ offence }) => !offence };
  const { send } = asShown(state, game);
  const ruling = (kind, label, fields, about, given) =>
    button(label, () =>
      ask(label, {
        about,
        fields: [...fields, REASON],
        values: given,
        label: "Give the ruling",
        submit: (values) => send("POST", `${game.path}/rulings`, { kind, ...given, ...values, ...againstOne(game, values.side) }),
      }),
    );
  return [
    state.may("monitor") &&
      !game.damaged &&
      ruling("penalty", "Penalty", [
        choice("side", "Against", [...sides, ...partners], {
          wide: state.isIndividual,
          hint: state.isIndividual && "Against one player, the points come off their own total and not the game’s score.",
        }),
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
        [...teams.map((team) => number(...team)), keepPenalties],
        "Leave out the winner's bonus. These replace the hands so far.",
        { keep_penalties: true, reason: "From the paper sheet" },
      ),
    state.inCharge && [
      ruling("forfeit", "Forfeit", [choice("side", "Who forfeits", [...sides, ["both", `Both ${state.words.sides}`]])]),
      state.isIndividual && !["final", "waiting"].includes(game.status) && button("A player leaves", () => playerLeaves(state, game)),
      !["final", "waiting"].includes(game.status) &&
        !game.damaged &&
        rules?.seconds != null &&
        ruling("extra_time", "Extra time", [minutes("seconds", "Minutes")], "Only this table's buzzer moves."),
    ],
  ];
}

/** A penalty's terms, if it is against one partner. */
function againstOne(game, member) {
  const side = SIDES.find((each) => isOnSide(game[each], member));
  return side && { side, member };
}

const TEAM_RULINGS = {
  tiebreak: "Put above the teams that it is level with",
  withdraw: "Withdraw: it keeps its points and plays no more",
  disqualify: "Disqualify the team, or one player",
};
const PLAYER_RULINGS = {
  tiebreak: "Put above the players that they are level with",
  withdraw: "Withdraw: they keep their points and play no more",
  disqualify: "Disqualify the player",
};

export function ruleOnTeam(state, team, values) {
  const only = (wanted, hint) => ({ when: ({ kind }) => kind === wanted, hint });
  const { status } = state.team(team.id);
  const mayLeave = !state.isOver && ["active", "absent"].includes(status);
  const words = state.isIndividual ? PLAYER_RULINGS : TEAM_RULINGS;
  const replacement = state.isIndividual
    ? [standInField({ when: ({ kind }) => mayLeave && ["withdraw", "disqualify"].includes(kind) })]
    : [
        text("player", "Player", only("disqualify", "Blank for the whole team.")),
        text("substitute", "Substitute", only("disqualify", "With one, the team plays on.")),
      ];
  ask(["Ruling on ", named(team.name)], {
    fields: [
      choice(
        "kind",
        "Ruling",
        [
          ["adjust", "Add or take off points or wins"],
          ["tiebreak", words.tiebreak],
          mayLeave && !state.stage.max_losses && state.tournament.stages.at(-1).buy_back && ["buy_back", "Buy back: it plays on after a first defeat"],
          mayLeave && state.stage.max_losses && ["buy_back", "Buy back: one defeat is forgiven"],
          mayLeave && ["withdraw", words.withdraw],
          status !== "disqualified" && ["disqualify", words.disqualify],
        ].filter(Boolean),
        { wide: true },
      ),
      number("points", "Points", only("adjust", "A minus takes them off.")),
      number("wins", "Wins", only("adjust", "Blank for none.")),
      ...replacement,
      REASON,
    ],
    values,
    label: "Give the ruling",
    submit: (ruling) => state.send("POST", `/teams/${team.id}/rulings`, ruling),
  });
}

export function withReason(state, label, path) {
  ask(label, { fields: [REASON], label, submit: (values) => state.send("POST", path, values) });
}

export function undo(state, label, path, query, about) {
  const submit = ({ reason }) =>
    state.send("DELETE", `${path}?${new URLSearchParams({ ...query, ...(reason && { reason }) })}`);
  ask(label, { about, fields: [REASON], label, look: "danger", submit });
}

/** The path of the team or the game that a ruling was given on. A withdrawal has a table, but is the team's. */
export const subjectOf = ({ kind, team, round, table }) =>
  ON_A_TEAM.includes(kind) ? `/teams/${team?.id}` : `/rounds/${round}/games/${table}`;

function askToTakeBack(state, path, id, words, effect) {
  const about = [h("p", null, h("b", null, words)), effect];
  undo(state, "Take back the ruling", `${path}/rulings/${id}`, {}, about);
}

/** `path` is that of the game or the team. `words()` says what the ruling was. */
export const takeBack = (state, path, id, words) =>
  button("Take back", () => askToTakeBack(state, path, id, words()), { id: `take-back-${id}` });

/** A game's forfeit may come of a ruling that put the team out of the tournament. */
export async function takeBackForfeit(state, id) {
  const ruling = (await everyPage(state.api, "/rulings", "rulings")).find((each) => each.id === id);
  const cause = ruling.kind === "withdraw" ? "withdrawal" : "disqualification";
  const effect =
    (ON_A_TEAM.includes(ruling.kind) || ruling.disqualify) &&
    h("p", null, `This takes back the ${cause} of `, named(ruling.team.name), ", who will be drawn again.");
  const game = state.game(ruling.round, ruling.table);
  const names = game && { ns: game.ns.team.name, ew: game.ew.team.name };
  askToTakeBack(state, subjectOf(ruling), id, inWords(state, ruling, names), effect);
}

/** `names` are those of the two sides. */
export function inWords(state, ruling, names = SIDE_INITIALS) {
  const { kind, side, member, offence, points, wins, books, seconds, player, substitute } = ruling;
  const terms = [
    member ? [named(state.team(member)?.name), " alone"] : side && (side === "both" ? "both sides" : named(names[side])),
    offence && named(offence),
    points && `${figure(points)} points`,
    wins && `${figure(wins)} ${Math.abs(wins) === 1 ? "win" : "wins"}`,
    books && count(books, "book"),
    ...["set", "forfeit", "disqualify", "monitor"].filter((term) => ruling[term]),
    ...(kind === "result" ? SIDES.map((key) => [named(names[key]), " ", figure(ruling[key])]) : []),
    seconds && clockFace(seconds),
    player && named(player),
    substitute && ["replaced by ", named(substitute)],
  ];
  return [spoken(kind), terms.filter(Boolean).map((term, place) => [place ? ", " : ": ", term])];
}
