// The standings, of the whole day or of one stage, and the bracket if there is one.

import { figure, fill, h, named } from "../../shared/dom.js";
import { whole } from "../../shared/paging.js";
import { FIGURES, hasOrder } from "../../shared/places.js";
import { bracketCard } from "../bracket.js";
import { DRAWS } from "../draws.js";
import { showRefusal } from "../notices.js";
import { badge, button, card, count, download, grid, row, spoken } from "../parts.js";
import { ruleOnTeam } from "../rulings.js";

// A column for each of these that the ranking uses.
const PER_GAME = ["win_rate", "points_per_game", "opponent_win_rate", "points_against_per_game"];

export default function standingsTab(state, place) {
  const element = h("div", { class: "stack" });
  const reached = () => state.round(state.tournament.current_round)?.stage ?? 1;
  const chosen = () => (place.stage >= 1 && place.stage <= reached() ? Math.floor(place.stage) : null);
  const path = (query) => {
    const text = String(new URLSearchParams({ ...(chosen() && { stage: chosen() }), ...query }));
    return `/standings${text && "?"}${text}`;
  };
  const load = () =>
    Promise.all([state.api.get(path()), state.tournament.has_bracket && whole(state.api, "/bracket", "games")]);
  const saveCsv = () => download(state.api, path({ format: "csv" }), "standings.csv").catch(showRefusal);

  function draw([{ final, standings }, bracket]) {
    const isByPool = state.tournament.stages[(chosen() ?? reached()) - 1].pools && (chosen() || !final);
    const pools = isByPool ? [...new Set(standings.map(({ pool }) => pool).filter(Boolean))] : [];
    pools.sort((one, other) => one.length - other.length || one.localeCompare(other));
    const ofPool = (name) =>
      standings
        .filter(({ pool }) => pool === name)
        .map((each) => ({ ...each, rank: each.pool_rank }))
        .sort((one, other) => (one.rank ?? standings.length) - (other.rank ?? standings.length));
    const inNoPool = standings.filter(({ pool }) => !pool);
    const headed = (title, places) => [h("h3", null, title), table(title, places, final)];
    fill(
      element,
      bracket?.seeds?.length > 0 && bracketCard(state, bracket),
      card(
        chosen() ? `Standings of stage ${chosen()}` : final ? "Final standings" : "Standings",
        reached() > 1 && stageLinks(),
        pools.length
          ? [pools.map((name) => headed(`Pool ${name}`, ofPool(name))), inNoPool.length > 0 && headed("In no pool", inNoPool)]
          : table("Standings", standings, final),
        row(button("Download CSV", saveCsv)),
      ),
    );
  }

  function stageLinks() {
    const link = (words, stage) => {
      const href = state.address({ tab: "standings", ...(stage && { stage }) });
      const isShown = stage === chosen();
      const look = { class: `button ${isShown ? "primary" : ""}`, "aria-current": isShown ? "true" : null };
      return h("a", { id: `stage-${stage ?? "all"}`, href, ...look }, words);
    };
    const ofStage = ({ draw, pools }, index) =>
      link(`Stage ${index + 1}: ${pools ? "Pools" : DRAWS[draw].label}`, index + 1);
    return row(link("Overall", null), state.tournament.stages.slice(0, reached()).map(ofStage));
  }

  function table(label, places, final) {
    const keys = state.tournament.standings.ranking.filter((key) => PER_GAME.includes(key));
    const perGame = keys.map((key) => `#${FIGURES[key].heading}`);
    const headings = ["#Rank", state.words.One, "#W–L–T", "#Points", ...perGame, ...(state.inCharge ? ["#Change"] : [])];
    const hasResults = places.some((each) => each.wins + each.losses + each.ties > 0 || each.adjustment);
    const isRanked = final || (hasResults && hasOrder(places));
    const shown = grid(label, headings, places.map((each) => line(each, isRanked, keys)));
    shown.classList.add("standings");
    return shown;
  }

  function line(each, isRanked, keys) {
    const { rank, team, status, out, wins, losses, ties, points, sit_outs } = each;
    const about = { id: `rule-${team.id}`, "aria-label": `Ruling on ${team.name}` };
    const remark = status === "active" ? out && badge("Out") : badge(spoken(status), "warn");
    return [
      isRanked ? rank : null,
      [named(team.name), remark, sit_outs > 0 && badge(count(sit_outs, "sit-out"))],
      `${figure(wins)}–${losses}–${ties}`,
      h("b", null, figure(points)),
      ...keys.map((key) => (each[key] == null ? null : figure(FIGURES[key].shown(each[key])))),
      ...(state.inCharge ? [button("Ruling", () => ruleOnTeam(state, team), about)] : []),
    ];
  }

  return { element, load, draw };
}
