// The frame around a tournament: its name, the next step, and the tabs.
//
// A tab is `{ element, draw(data), load?() }`. Only `draw` runs again, so what is typed in a tab stays.

import { paced, poll } from "../shared/api.js";
import { fill, h, named } from "../shared/dom.js";
import { TournamentState } from "./state.js";
import { adminKey, forget, ownToken } from "./keys.js";
import { showDoor } from "./tournament-list.js";
import { nextStep, tickClock } from "./next-step.js";
import { notice } from "./notices.js";
import { setMasthead, spoken } from "./parts.js";

const FOR_ALL = ["tables", "teams", "standings", "log"];
const FOR_SCORER = ["tables", "paper", ...FOR_ALL.slice(1)];
const FOR_ORGANIZER = [...FOR_SCORER, "links", "settings"];
const POLL_SECONDS = paced({ free: 2, paid: 4 });
// A table falls silent with no word from the server.
const REDRAW_MS = 20_000;

export function openTournament(place) {
  const state = new TournamentState(place.tournament, draw);
  const main = document.getElementById("main");
  const trouble = h("div", { role: "status" });
  const step = h("section", { class: "step", "aria-label": "Next step", hidden: true });
  const nav = h("nav");
  const body = h("div");
  let [opening, closed, drawn] = [null, false, []];

  async function openTab() {
    const usual = state.rounds.length ? "tables" : "teams";
    const names = state.inCharge ? FOR_ORGANIZER : state.may("scorer") ? FOR_SCORER : FOR_ALL;
    const name = [...names, "game"].includes(place.tab) ? place.tab : usual;
    const { default: open } = await import(`./tabs/${name}.js`);
    return { name, names, ...open(state, place) };
  }

  async function draw() {
    const mine = (opening ??= openTab());
    const tab = await mine.catch((error) => {
      opening = null;
      throw error;
    });
    const data = await tab.load?.().catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    const shown = [tab, state.tournament, state.teams, state.rounds, JSON.stringify(data)];
    shown.push(Math.floor(Date.now() / REDRAW_MS));
    if (closed || mine !== opening || shown.every((each, index) => each === drawn[index])) return;
    drawn = shown;
    setMasthead(
      state.tournament.name,
      h("span", null, state.me.name && [named(state.me.name), ", "], state.me.role),
      h("a", { id: "scoreboard", href: `scoreboard${state.address()}`, target: "_blank" }, "Scoreboard"),
      adminKey() && h("a", { id: "lobby", href: "#" }, "All tournaments"),
    );
    step.hidden = false;
    fill(step, nextStep(state));
    tickClock();
    const current = tab.name === "game" ? "tables" : tab.name;
    fill(
      nav,
      tab.names.map((name) =>
        h(
          "a",
          {
            id: `tab-${name}`,
            href: state.address({ tab: name }),
            "aria-current": name === current ? "page" : null,
          },
          spoken(name),
        ),
      ),
    );
    tab.draw(data);
    if (body.firstChild !== tab.element) fill(body, tab.element);
  }

  function report(error) {
    if (closed) return;
    if (error?.status === 401) return turnAway(error);
    if (error?.status === 404) setMasthead("Spadeboard", h("a", { href: "#" }, "All tournaments"));
    const words = error ? `${error.message} What you see may be out of date.` : "";
    if (trouble.textContent !== words) fill(trouble, error && notice(words, "bad"));
  }

  function turnAway(error) {
    const couldBeAdmin = ownToken(state.id) && adminKey();
    close();
    forget(state.id);
    if (couldBeAdmin) location.reload();
    else showDoor(error.message);
  }

  function show(next) {
    [place, opening] = [next, null];
    if (state.me) draw().catch(report);
  }

  function close() {
    closed = true;
    stopPolling();
    clearInterval(ticking);
  }

  fill(main, trouble, step, nav, body);
  const stopPolling = poll(() => state.look(), report, POLL_SECONDS);
  const ticking = setInterval(tickClock, 250);
  return { id: state.id, show, close };
}
