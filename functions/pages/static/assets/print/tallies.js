// A tally card for each person: their table, seat and partner in each round, and boxes for their scores.

import { h } from "../shared/dom.js";
import { whole } from "../shared/paging.js";
import { column, inBatches, masthead, twoAcross, upTo } from "./parts.js";
import { fitted, seatsIn } from "./schedules.js";

// As many as fit on a page when every partner has the longest name allowed.
const ROUNDS_A_CARD = 11;
const HAS_LEFT = ["withdrawn", "disqualified"];

export const tallies = {
  title: "Tally cards",
  advice: "A card for each player, in order of name. Rounds not yet drawn are left to fill in. Print again if the draw changes.",

  async draw(api, tournament) {
    const [{ rounds }, { standings }] = await Promise.all([whole(api, "/rounds", "rounds"), api.get("/standings")]);
    const people = standings.filter(({ status }) => !HAS_LEFT.includes(status)).map(({ team }) => team);
    if (!people.length) throw new Error("No players are entered yet, so there are no tally cards.");
    const seating = new Map(rounds.map((round) => [round.number, seatsIn(round)]));
    // The standings have a column for every round planned, drawn or not.
    const batches = inBatches(upTo(Math.max(standings[0].round_points.length, ...seating.keys())), ROUNDS_A_CARD);
    const cards = (person) =>
      batches.map((numbers) => card(tournament, person, numbers.map((number) => line(number, seating.get(number), person))));
    return twoAcross(people.sort((a, b) => a.name.localeCompare(b.name)).flatMap(cards));
  },
};

const box = () => h("td", { class: "box" });

const card = (tournament, person, lines) =>
  h("article", { class: "piece slip tally" },
    masthead(tournament),
    h("h2", null, fitted(person.name)),
    h("table", null,
      h("thead", null, h("tr", null, column("Round"), column("Table"), column("Seat"), column("Partner", "partner"), column("Score"))),
      h("tbody", null, lines),
      h("tfoot", null, h("tr", null, bonusNote(tournament.standings), h("th", { scope: "row" }, "Total"), box())),
    ),
  );

const bonusNote = ({ win_bonus }) => across(win_bonus ? `Add ${win_bonus} for a win` : "");

const line = (number, seats, person) => h("tr", null, h("th", { scope: "row" }, number), place(seats, person), box());

const across = (words) => h("td", { colspan: 3, class: "resting" }, words);

/** A round that is not paired yet has no `seats`, and a game that is not called yet has no table. */
function place(seats, person) {
  if (!seats?.size) return upTo(3).map(() => h("td"));
  const found = seats.get(person.id);
  if (!found) return across("Not in this round");
  if (!found.partner) return across("Sit out: you score your average");
  return [
    h("td", { class: "table-number" }, found.table),
    h("td", { class: "seats" }, found.seat),
    h("td", null, fitted(found.partner.name)),
  ];
}
