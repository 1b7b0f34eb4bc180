// A season's table, as every screen words it.

import { figure, h } from "./dom.js";
import { ordinal } from "./places.js";

/** A mean of shared places need not be whole. */
export const seasonFigure = (points) => figure(+points.toFixed(2));
export const totalHeading = ({ by }) => (by === "wins" ? "Wins" : "Points");

export function scoringWords({ by, places, best }) {
  const earned = {
    points: () => "Each night gives the points scored in it.",
    wins: () => "Each night gives the games won in it.",
    places: () => `Each night gives ${places.map((points, place) => `${points} for ${ordinal(place + 1)}`).join(", ")}.`,
  }[by]();
  return [earned, best && (best === 1 ? "Only the best night counts." : `The best ${best} nights count.`)].filter(Boolean).join(" ");
}

export const STRUCK_OUT = "A night that is struck out does not count.";
export const hasStruckOut = ({ nights, standings }) =>
  nights.some(({ counts }) => !counts) ||
  standings.some((row) => row.nights.some((points, night) => points !== null && !row.counted[night]));

const struckOut = (words) => h("s", null, words, h("span", { class: "unseen" }, ", not counted"));

export const nightName = ({ name, counts }) => (counts ? name : struckOut(name));

/** What the night at `index` gave the member in this row of the standings. */
export function nightScore({ nights, counted }, index) {
  if (nights[index] === null) return "–";
  const points = seasonFigure(nights[index]);
  return counted[index] ? points : struckOut(points);
}

/** Until someone has played a night, all are level and a rank says nothing. */
export const hasResults = (rows) => rows.some(({ counted }) => counted.includes(true));
