// Who sits here, their scores, and the running sheet. Every point shown is the server's.

import { figure, h, named } from "../shared/dom.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { SEATS, bidsInWords } from "./match.js";

export function scores(table) {
  const { game, known } = table;
  if (!game) return null;
  const side = (each) => {
    const { team, score, bags, penalty_points } = game[each];
    const hasPlayers = known.teams.find(({ id }) => id === team.id)?.players.length > 0;
    const notes = [
      known.round.rules.bag_penalty && `${bags} ${bags === 1 ? "bag" : "bags"}`,
      penalty_points && `after a penalty of ${penalty_points}`,
      table.fault && table.lines.some(({ entry }) => entry) && "without unsent hands",
    ];
    const [first, second] = SEATS[each].map((seat) => named(table.playerAt(seat)));
    return h(
      "div",
      { class: `side ${each}` },
      h("p", { class: "seats" }, SIDE_NAMES[each]),
      h("p", { class: "team" }, named(team.name)),
      h("p", { class: "players" }, hasPlayers && [first, " & ", second]),
      h("p", { class: "score", id: `score-${each}` }, figure(score)),
      h("p", { class: "notes" }, notes.filter(Boolean).join(", ")),
    );
  };
  return SIDES.map(side);
}

export function sheet(table, scorer) {
  const { game, known } = table;
  if (!game) return null;
  const { lines } = table;
  const last = lines[lines.length - 1];
  const canFix =
    last && !scorer.fixing && (last.entry ? !last.entry.trouble?.held : known.round.status !== "closed");
  const { target } = known.round.rules;
  const team = (side) => h("th", { scope: "col", class: side }, named(game[side].team.name));
  const head = h("thead", null, h("tr", null, h("th", { scope: "col" }, "Hand"), SIDES.map(team)));
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      { class: "row spread" },
      h("h2", null, "Score sheet"),
      target && h("p", { class: "muted" }, `Game to ${target}`),
    ),
    last
      ? h("table", null, head, h("tbody", null, lines.map(row)))
      : h("p", { class: "muted" }, "No hands yet."),
    game.held.length > 0 &&
      h(
        "p",
        { class: "notice" },
        `Waiting for the organizer: hand ${game.held.map(({ number }) => number).join(", ")}.`,
      ),
    canFix && h("button", { id: "fix", onclick: () => scorer.fix(last) }, `Fix hand ${last.hand.number}`),
  );
}

function row({ hand, entry }) {
  const remark = entry ? (entry.trouble?.held ? "Held" : "Unsent") : !hand.counted && "Not counted";
  const cell = (side) => {
    const { bids, tricks, points, score } = hand[side];
    const bid = bids.length ? `bid ${bidsInWords(hand[side])}, ` : "";
    const scored = !remark && [
      h("strong", null, figure(score)),
      ` ${points < 0 ? figure(points) : `+${points}`}`,
    ];
    return h("td", null, scored, h("small", null, `${bid}took ${tricks.join(" + ")}`));
  };
  const number = h("th", { scope: "row" }, hand.number, remark && h("small", null, remark));
  return h("tr", { class: entry && "unsent" }, number, SIDES.map(cell));
}
