// Who sits here, their scores, and the running sheet. Every point shown is the server's.

import { figure, h, named } from "../shared/dom.js";
import { SEATS, seatName } from "../shared/seats.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { bidsInWords, sum } from "./state/match.js";

export function scores(table) {
  const { game, known } = table;
  if (!game) return null;
  const side = (each) => {
    const { members, score, bags, penalty_points } = game[each];
    const notes = [
      known.round.rules.bag_penalty && `${bags} ${bags === 1 ? "bag" : "bags"}`,
      penalty_points && `after a penalty of ${penalty_points}`,
      table.fault && table.lines.some(({ entry }) => entry) && "without unsent hands",
    ];
    return h(
      "div",
      { class: `side ${each}` },
      members ? peopleOn(each, members) : teamOn(each, table),
      h("p", { class: "score", id: `score-${each}` }, figure(score)),
      h("p", { class: "notes" }, notes.filter(Boolean).join(", ")),
    );
  };
  return SIDES.map(side);
}

function teamOn(side, table) {
  const { team } = table.game[side];
  const hasPlayers = table.known.teams.find(({ id }) => id === team.id)?.players.length > 0;
  const [first, second] = SEATS[side].map((seat) => named(table.playerAt(seat)));
  return [
    h("p", { class: "seats" }, SIDE_NAMES[side]),
    h("p", { class: "team" }, named(team.name)),
    h("p", { class: "players" }, hasPlayers && [first, " & ", second]),
  ];
}

const peopleOn = (side, members) =>
  members.map(({ name, substitute }, place) =>
    h(
      "div",
      { class: "person" },
      h("p", { class: "seats" }, seatName(SEATS[side][place])),
      h("p", { class: "team" }, named(substitute ?? name)),
      substitute && h("p", { class: "players" }, "standing in for ", named(name)),
    ),
  );

export function sheet(table, scorer) {
  const { game, known } = table;
  if (!game) return null;
  const { lines } = table;
  const fixable = !scorer.fixing && table.fixable;
  const hasNil = Boolean(known.round.rules.nil);
  const rows = [...lines.map((line) => row(line, hasNil)), pendingPenalties(game)];
  const { target, min_hands, min_hands_for } = known.round.rules;
  const atLeast = min_hands_for === "every_ending" && min_hands > 1 ? `, at least ${min_hands} hands` : "";
  const team = (side) => h("th", { scope: "col", class: side }, named(table.sideName(side)));
  const head = h("thead", null, h("tr", null, h("th", { scope: "col" }, "Hand"), SIDES.map(team)));
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      { class: "row spread" },
      h("h2", null, "Score sheet"),
      target && h("p", { class: "muted" }, `Game to ${target}${atLeast}`),
    ),
    rows.some(Boolean)
      ? h("table", null, head, h("tbody", null, rows))
      : h("p", { class: "muted" }, game.from_table ? "Scored on paper." : "No hands yet."),
    game.held.length > 0 &&
      h(
        "p",
        { class: "notice" },
        `Waiting for the organizer: hand ${game.held.map(({ number }) => number).join(", ")}.`,
      ),
    fixable &&
      h("button", { id: "fix", onclick: () => scorer.fix(fixable) }, `Fix hand ${fixable.hand.number}`),
    lines.length > (table.fixable ? 1 : 0) &&
      h("p", { class: "muted" }, `To change ${table.fixable ? "an earlier" : "a"} hand, ${game.freed ? "see" : "call"} the director.`),
  );
}

const signed = (points) => (points < 0 ? figure(points) : `+${points}`);

/** Penalties that are in the score but on no hand's line: on the hand in play, or after a paper result. */
function pendingPenalties(game) {
  const left = (side) => game[side].penalty_points - sum(game.hands.map((hand) => hand[side].penalty_points));
  const note = (side) => h("small", null, `after a penalty of ${left(side)}`);
  const cell = (side) =>
    h("td", null, left(side) > 0 && [h("strong", null, figure(game[side].score)), note(side)]);
  const heading = h("th", { scope: "row" }, h("small", null, "Penalty"));
  return SIDES.some((side) => left(side) > 0) && h("tr", null, heading, SIDES.map(cell));
}

/** Whatever a hand's bids and tricks do not explain. */
const explanations = ({ bag_penalty, penalty_points, penalty_books, set_by_penalty, made_by_penalty, took_too_many }) =>
  [
    took_too_many && "set for taking too many",
    penalty_books &&
      `${signed(penalty_books)} ${Math.abs(penalty_books) === 1 ? "book" : "books"} by penalty`,
    set_by_penalty && "set by penalty",
    made_by_penalty && "made by penalty",
    bag_penalty && `includes ${signed(-bag_penalty)} for bags`,
    penalty_points && `then ${signed(-penalty_points)} penalty`,
  ].filter(Boolean);

function row({ hand, entry }, hasNil) {
  const remark = entry ? "Unsent" : hand.struck ? "Struck" : !hand.counted && "Not counted";
  const cell = (side) => {
    const { bids, tricks, points, score } = hand[side];
    const bid = bids.length ? `bid ${bidsInWords(hand[side], hasNil && bids.length === 2)}, ` : "";
    const scored = !remark && [h("strong", null, figure(score)), ` ${signed(points)}`];
    const notes = [`${bid}took ${tricks.join(" + ")}`, ...explanations(hand[side])];
    return h(
      "td",
      null,
      scored,
      notes.map((note) => h("small", null, note)),
    );
  };
  const number = h("th", { scope: "row" }, hand.number, remark && h("small", null, remark));
  return h("tr", { class: entry && "unsent" }, number, SIDES.map(cell));
}
