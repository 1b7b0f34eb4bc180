// The top of the standings.

import { h } from "../shared/dom.js";
import { followEvents } from "../shared/events.js";
import { Feed } from "../shared/following/feed.js";
import { isRanked, isRankedByBracket, rankingFigure } from "../shared/places.js";
import { nameCell, panelOf, restSecondsAt } from "./parts.js";

export function followLeaders(api, count, { show, report, pace }) {
  const feed = new Feed(api);
  let state = null;
  async function look(news) {
    const read = (state = await feed.look(news));
    await show(() => leadersPanel(count, read), { subject: "standings", isHidden: read.standings.hidden_from_round });
  }
  followEvents(api, look, report, { ...pace, ...feed.options, restSeconds: () => restSecondsAt(state?.tournament) });
}

function leadersPanel(count, { tournament, standings, round }) {
  const title = standings.final ? "Final standings" : "Leaders";
  const hiddenFrom = standings.hidden_from_round;
  const hiding = hiddenFrom && `Results from round ${hiddenFrom} on are hidden.`;
  if (!isRanked(standings)) return panelOf({ title, note: hiding ?? "No results yet" });
  const ranked = standings.standings.filter(({ rank }) => rank);
  const [shown, others] = [ranked.slice(0, count), ranked.slice(count)];
  const deciding = !isRankedByBracket(tournament, round) && rankingFigure(tournament);
  const hasTies = shown.some(({ ties }) => ties);
  const row = (place) =>
    h(
      "tr",
      null,
      h("td", { class: "rank" }, place.rank),
      nameCell(place.team.name),
      h("td", { class: "detail" }, [place.wins, place.losses, ...(hasTies ? [place.ties] : [])].join("–")),
      deciding && h("td", { class: "figure" }, deciding.of(place)),
    );
  const level = others.filter(({ rank }) => rank === shown.at(-1).rank).length;
  const notes = [level && `${level} more tied for place ${shown.at(-1).rank}.`, hiding];
  return panelOf({ title, aside: deciding?.heading, rows: shown.map(row), note: notes.filter(Boolean).join(" ") || null });
}
