// The standings, and every ruling of the day.

import { figure, fill, h, named } from "../../shared/dom.js";
import { logLine } from "../log.js";
import { showRefusal } from "../notices.js";
import { badge, button, card, download, everyPage, grid, hint, row, spoken } from "../parts.js";
import { inWords, ruleOnTeam, takeBack } from "../rulings.js";

export default function standingsTab(state) {
  const element = h("div", { class: "columns" });
  const load = () =>
    Promise.all([state.api.get("/standings"), state.inCharge && everyPage(state.api, "/rulings", "rulings")]);
  const saveCsv = () => download(state.api, "/standings?format=csv", "standings.csv").catch(showRefusal);

  function draw([{ final, standings }, rulings]) {
    const headings = [
      "#Rank",
      "Team",
      "#Won",
      "#Lost",
      "#Tied",
      "#Points",
      ...(state.inCharge ? ["#Change"] : []),
    ];
    fill(
      element,
      card(
        final ? "Final standings" : "Standings",
        grid("Standings", headings, standings.map(line)),
        row(button("Download CSV", saveCsv)),
      ),
      rulings && card("Rulings", rulings.length ? rulings.map(rulingLine).reverse() : hint("None so far.")),
    );
  }

  function line({ rank, team, status, wins, losses, ties, points }) {
    const about = { id: `rule-${team.id}`, "aria-label": `Ruling on ${team.name}` };
    return [
      rank,
      [named(team.name), status !== "active" && badge(spoken(status), "warn")],
      wins,
      losses,
      ties,
      h("b", null, figure(points)),
      ...(state.inCharge ? [button("Ruling", () => ruleOnTeam(state, team), about)] : []),
    ];
  }

  function rulingLine(ruling) {
    const { id, round, table, team } = ruling;
    const path = table ? `/rounds/${round}/games/${table}` : `/teams/${team?.id}`;
    const subject = table ? `Round ${round}, table ${table}` : named(team?.name ?? "A deleted team");
    return logLine(
      ruling,
      [h("b", null, subject), h("div", null, inWords(ruling))],
      ruling.taken_back ? badge("Taken back") : takeBack(state, path, id),
    );
  }

  return { element, load, draw };
}
