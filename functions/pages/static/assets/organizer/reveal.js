// Hidden results: reminding officials that only they see them, and revealing them.

import { ask } from "./forms/form.js";
import { notice } from "./notices.js";
import { button } from "./parts.js";

export const isHiding = ({ tournament: { hide_from_round, current_round } }) => Boolean(hide_from_round) && current_round >= hide_from_round;

export const hiddenNotice = (state) =>
  isHiding(state) && notice(`Results from round ${state.tournament.hide_from_round} on are hidden from players.`);

export function revealButton(state) {
  const reveal = () =>
    ask("Reveal the results?", {
      about: [
        !state.isOver && notice("The tournament is not over. This shows the standings so far, and hides nothing more."),
        "The scoreboard on a large screen then goes through the places, from last to first. There, Space or a tap goes on, P pauses and Esc skips.",
      ],
      label: "Reveal",
      submit: () => state.send("POST", "/reveal"),
    });
  return isHiding(state) && button("Reveal the results", reveal, { id: "reveal", class: state.isOver ? "next" : null });
}
