// The frame around a tournament: its name, the next step, and the tabs.
//
// A tab is `{ element, draw(data), load?() }`. Only `draw` runs again, so what is typed in a tab stays.

import { fill, h, named } from "../shared/dom.js";
import { absorbSecondTap } from "../shared/double-tap.js";
import { buyBackCard } from "./buy-back.js";
import { attentionCard } from "./calling/attention.js";
import { hasPassed, tickClocks } from "./clocks.js";
import { cutCard } from "./cut.js";
import { damageNotices } from "./damage.js";
import { TournamentState } from "./state.js";
import { adminKey, keyInCharge, leaveVolunteer } from "./keys.js";
import { networkNotice } from "./network.js";
import { nextStep } from "./next-step.js";
import { followTournament } from "./pace.js";
import { button, setMasthead, tabLinks } from "./parts.js";
import { seasonLink } from "./season/links.js";
import { signOut } from "./sign-out.js";
import connect from "./tabs/connect.js";
import door from "./tabs/door.js";
import game from "./tabs/game.js";
import links from "./tabs/links.js";
import log from "./tabs/log.js";
import paper from "./tabs/paper.js";
import settings from "./tabs/settings.js";
import standings from "./tabs/standings.js";
import tables from "./tabs/tables.js";
import teams from "./tabs/teams.js";
import { watch } from "./watching.js";

const TABS = { connect, door, game, links, log, paper, settings, standings, tables, teams };
const FOR_ALL = ["tables", "teams", "standings", "log"];
const FOR_SCORER = ["tables", "paper", "door", ...FOR_ALL.slice(1)];
const FOR_ORGANIZER = [...FOR_SCORER, "links", "settings"];
// A table falls silent with no word from the server.
const REDRAW_MS = 20_000;

/** What the page shows of the queue: its estimates to the minute, and whose clock has started. */
const gistOf = (queue) =>
  JSON.stringify(queue, (key, value) =>
    key.startsWith("expected_") ? value?.slice(0, 16) : key === "starts_at" ? hasPassed(value) : value,
  );

/** `shutOut(words)` is called once this browser has no key left that opens it. */
export function openTournament(place, shutOut) {
  const state = new TournamentState(place.tournament, draw);
  const main = document.getElementById("main");
  const step = h("section", { class: "step", "aria-label": "Next step", hidden: true, onclick: absorbSecondTap });
  const damage = h("div");
  const pending = h("div", { class: "stack", hidden: true, onclick: absorbSecondTap });
  const network = h("div", { hidden: true });
  const nav = h("nav");
  const body = h("div");
  let [opened, closed, drawn] = [null, false, []];
  const { trouble, report, changeKey, stop } = watch(state, followTournament, { shutOut, onNewKey: () => (opened = null) });

  function openTab() {
    const { signup, current_round } = state.tournament;
    const isDoorTime = signup && !current_round && state.may("scorer");
    const usual = isDoorTime ? "door" : state.rounds.length ? "tables" : "teams";
    const forOrganizer = state.network?.lan ? [...FOR_ORGANIZER, "connect"] : FOR_ORGANIZER;
    const names = state.inCharge ? forOrganizer : state.may("scorer") ? FOR_SCORER : FOR_ALL;
    const name = [...names, "game"].includes(place.tab) ? place.tab : usual;
    state.isAtDoor = name === "door";
    return { name, names, ...TABS[name](state, place) };
  }

  async function draw() {
    const tab = (opened ??= openTab());
    const data = await tab.load?.().catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    const shown = [tab, state.tournament, state.teams, state.rounds, JSON.stringify([data, state.winners, state.ties, state.mayBuyBack, state.bracket?.buy_back_deadlines])];
    shown.push(gistOf(state.queue), state.network, state.door, Math.floor(Date.now() / REDRAW_MS));
    if (closed || tab !== opened || shown.every((each, index) => each === drawn[index])) return;
    drawn = shown;
    setMasthead(
      state.tournament.name,
      h("span", null, state.me.name && [named(state.me.name), ", "], state.me.role),
      h("a", { id: "scoreboard", href: `scoreboard${state.address()}`, target: "_blank" }, "Scoreboard"),
      seasonLink(state.tournament),
      adminKey() && h("a", { id: "lobby", href: "#" }, "All tournaments"),
      !state.inCharge && keyInCharge(state.id) && button("Back to organizer", backToOrganizer),
      signOut(),
    );
    step.hidden = false;
    fill(step, nextStep(state));
    fill(damage, damageNotices(state));
    fill(pending, cutCard(state), buyBackCard(state), attentionCard(state));
    pending.hidden = !pending.firstChild;
    tickClocks();
    fill(network, state.network && networkNotice(state, tab.name));
    network.hidden = !network.firstChild;
    const current = tab.name === "game" ? "tables" : tab.name;
    const offered = tab.names.filter((name) => name !== "door" || state.tournament.signup || state.isAtDoor);
    fill(nav, tabLinks(state, offered, current, { teams: state.words.Many }));
    tab.draw(data);
    if (body.firstChild !== tab.element) fill(body, tab.element);
  }

  function backToOrganizer() {
    leaveVolunteer(state.id);
    changeKey().catch(report);
  }

  function show(next) {
    [place, opened] = [next, null];
    if (state.me) draw().catch(report);
  }

  function close() {
    closed = true;
    stop();
    clearInterval(ticking);
  }

  fill(main, trouble, damage, step, pending, network, nav, body);
  const ticking = setInterval(tickClocks, 250);
  return { id: state.id, show, close };
}
