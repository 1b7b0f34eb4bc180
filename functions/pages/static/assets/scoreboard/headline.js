// The top of the board: the tournament's name, and the champion.

import { fill, h, named } from "../shared/dom.js";
import { championsIn } from "../shared/following/phase.js";
import { championTitle } from "../shared/places.js";

const CHAMPIONS_NAMED = 3;

const element = (id) => document.getElementById(id);

export function showHeadline(state) {
  const [{ tournament }, winners] = [state, championsIn(state)];
  document.title = `${tournament.name} · Scoreboard`;
  fill(element("name"), named(tournament.name));
  element("season").hidden = !tournament.season;
  if (tournament.season) element("season").href = `season#season=${tournament.season.id}`;
  element("champion").hidden = !winners.length;
  fill(
    element("champion"),
    h("p", null, `♠ ${championTitle(tournament, winners)} ♠`),
    h(
      "div",
      { class: winners.length > 1 || winners[0]?.name.length > 24 ? "lengthy" : null },
      winners.slice(0, CHAMPIONS_NAMED).map((team) => h("strong", null, named(team.name))),
    ),
    winners.length > CHAMPIONS_NAMED && h("p", null, `and ${winners.length - CHAMPIONS_NAMED} more`),
  );
}
