// The standings, and the bracket if there is one.

import { figure, fill, h, named } from "../../shared/dom.js";
import { whole } from "../../shared/paging.js";
import { hasOrder } from "../../shared/places.js";
import { bracketCard } from "../bracket.js";
import { showRefusal } from "../notices.js";
import { badge, button, card, download, grid, row, spoken } from "../parts.js";
import { ruleOnTeam } from "../rulings.js";

export default function standingsTab(state) {
  const element = h("div", { class: "stack" });
  const load = () =>
    Promise.all([state.api.get("/standings"), state.tournament.has_bracket && whole(state.api, "/bracket", "games")]);
  const saveCsv = () => download(state.api, "/standings?format=csv", "standings.csv").catch(showRefusal);

  function draw([{ final, standings }, bracket]) {
    const headings = ["#Rank", "Team", "#W–L–T", "#Points", ...(state.inCharge ? ["#Change"] : [])];
    const hasResults = standings.some((each) => each.wins + each.losses + each.ties > 0 || each.adjustment);
    const isRanked = final || (hasResults && hasOrder(standings));
    fill(
      element,
      bracket?.seeds?.length > 0 && bracketCard(state, bracket),
      card(
        final ? "Final standings" : "Standings",
        grid("Standings", headings, standings.map((each) => line(each, isRanked))),
        row(button("Download CSV", saveCsv)),
      ),
    );
  }

  function line({ rank, team, status, out, wins, losses, ties, points }, isRanked) {
    const about = { id: `rule-${team.id}`, "aria-label": `Ruling on ${team.name}` };
    const remark = status === "active" ? out && badge("Out") : badge(spoken(status), "warn");
    return [
      isRanked ? rank : null,
      [named(team.name), remark],
      `${wins}–${losses}–${ties}`,
      h("b", null, figure(points)),
      ...(state.inCharge ? [button("Ruling", () => ruleOnTeam(state, team), about)] : []),
    ];
  }

  return { element, load, draw };
}
