// What to ask before a result from paper is saved. The server would accept any of these.

import { figure } from "../shared/dom.js";

// The most that a game is likely to pass its target by, in its last hand.
const OVERSHOOT = 250;
const USUAL_TARGET = 500;

/** A whole number, with any kind of minus. Gives null for a blank, and NaN for anything else. */
export function scoreIn(text) {
  const plain = text.trim().replace(/^[−–]/, "-");
  return plain === "" ? null : /^-?\d{1,6}$/.test(plain) ? Number(plain) : NaN;
}

/** A level score in a knockout is refused, so it is not asked about. */
export function unlikely({ ns, ew }, { target, tie }, isKnockout) {
  const far = [ns, ew].find((score) => Math.abs(score) > (target ?? USUAL_TARGET) + OVERSHOOT);
  if (far !== undefined) return `${figure(far)} is unlikely${target ? ` in a game to ${target}` : ""}.`;
  return ns === ew && !isKnockout && tie === "extra_hand" && "The scores are level, and this game needs a winner.";
}

export function replaces(game) {
  const scores = `${figure(game.ns.score)} to ${figure(game.ew.score)}`;
  if (game.ended_by === "forfeit") return "This game was forfeited, and stays so until that is taken back.";
  return (game.hands.length > 0 || game.status === "final") && `This game already has a score, ${scores}.`;
}

export const hasPenalties = (game) => game.ns.penalty_points + game.ew.penalty_points > 0 || game.monitor;
