// A team finds itself once, and from then on this device shows its place, its table and who is next.

import { figure, h, named } from "../shared/dom.js";
import { SIDES, SIDE_NAMES } from "../shared/sides.js";
import { isInPlay } from "./games.js";
import { renew } from "./panel.js";
import { recordOf } from "./standings.js";

const MATCHES_SHOWN = 8;

const element = (id) => document.getElementById(id);
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

export class Finder {
  #keptAs;
  #redraw;

  constructor(tournament, redraw) {
    this.#keptAs = `spadeboard-team-${tournament}`;
    this.#redraw = redraw;
    this.mine = Number(withStorage((storage) => storage.getItem(this.#keptAs))) || null;
    element("query").addEventListener("input", redraw);
  }

  show(state) {
    const places = state.standings.standings;
    const place = places.find(({ team }) => team.id === this.mine);
    element("search").hidden = Boolean(place);
    renew(element("matches"), this.#matches(places));
    renew(element("team"), h("div", { class: "stack" }, place && this.#card(place, state)));
  }

  #matches(places) {
    const query = plain(element("query").value);
    const found = query ? places.filter(({ team }) => plain(team.name).includes(query)) : [];
    found.sort((one, other) => one.team.name.length - other.team.name.length);
    const choice = ({ team }) =>
      h("button", { id: `team-${team.id}`, onclick: () => this.#choose(team.id) }, named(team.name));
    return h(
      "div",
      { class: "stack" },
      found.slice(0, MATCHES_SHOWN).map(choice),
      found.length > MATCHES_SHOWN && h("p", null, `${found.length} teams match. Keep typing.`),
      query !== "" && !found.length && h("p", null, "No team has that in its name."),
    );
  }

  #choose(team) {
    this.mine = team;
    withStorage((storage) => storage.setItem(this.#keptAs, team ?? ""));
    element("query").value = "";
    this.#redraw();
    element(team ? "change" : "query").focus();
  }

  #card(place, { tournament, round, next }) {
    const rank = place.rank && `Rank ${place.rank}`;
    const facts = [rank, `${figure(place.points)} points`, recordOf(place)];
    if (place.status !== "active") facts.push(place.status);
    const change = h("button", { id: "change", onclick: () => this.#choose(null) }, "Change team");
    return [
      h("div", { class: "top" }, h("h2", null, named(place.team.name)), change),
      h("p", null, facts.filter(Boolean).join(" · ")),
      isInPlay(round) && fixture("Now", round, place.team),
      next && fixture("Next", next, place.team),
      !next && tournament.status !== "finished" && h("p", null, "No further round is drawn yet."),
    ];
  }
}

function fixture(when, round, { id }) {
  const box = (...lines) =>
    h("div", { class: "fixture" }, h("small", null, `${when} · Round ${round.number}`), lines);
  const game = round.games.find(({ ns, ew }) => ns.team.id === id || ew.team.id === id);
  if (!game) return box(h("strong", null, round.byes.some((team) => team.id === id) ? "Bye" : "No game"));
  const [us, them] = game.ns.team.id === id ? SIDES : [...SIDES].reverse();
  const score = `${figure(game[us].score)} to ${figure(game[them].score)}`;
  return box(
    h("strong", null, `Table ${game.table}`),
    round.status !== "drawn" && h("b", null, game.status === "final" ? `Final: ${score}` : score),
    h("p", null, `${SIDE_NAMES[us]}, against `, named(game[them].team.name)),
  );
}

// An embedded page may be refused its storage. The team is then remembered until the page closes.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
