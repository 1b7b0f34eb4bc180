// The frame around a season: its name, any night that is not over, and the tabs.
//
// A tab is `{ element, draw() }`. Only `draw` runs again, so what is typed in a tab stays.

import { fill, h, named } from "../../shared/dom.js";
import { absorbSecondTap } from "../../shared/double-tap.js";
import { adminKey } from "../keys.js";
import { followSeason } from "../pace.js";
import { setMasthead, tabLinks } from "../parts.js";
import { signOut } from "../sign-out.js";
import { watch } from "../watching.js";
import { nightAddress, publicTable } from "./links.js";
import members from "./members.js";
import playOff from "./play-off.js";
import settings from "./settings.js";
import standings from "./standings.js";
import { SeasonState } from "./state.js";
import tonight from "./tonight.js";

const TABS = { tonight, standings, members, "play-off": playOff, settings };

/** `shutOut(words)` is called once this browser has no key left that opens it. */
export function openSeason(place, shutOut) {
  const state = new SeasonState(place.season, draw);
  const { trouble, stop } = watch(state, followSeason, { shutOut });
  const unfinished = h("div", { class: "stack", hidden: true, onclick: absorbSecondTap });
  const [nav, body] = [h("nav"), h("div")];
  let [opened, closed, drawn] = [null, false, []];

  function openTab() {
    const usual = state.members.length ? "tonight" : "members";
    const name = Object.keys(TABS).includes(place.tab) ? place.tab : usual;
    return { name, ...TABS[name](state) };
  }

  function draw() {
    const tab = (opened ??= openTab());
    const shown = [tab, state.season];
    if (closed || shown.every((each, index) => each === drawn[index])) return;
    drawn = shown;
    setMasthead(
      state.season.name,
      h("a", { id: "public-table", href: publicTable(state), target: "_blank" }, "Public table"),
      adminKey() && h("a", { id: "lobby", href: "#" }, "All tournaments"),
      signOut(),
    );
    fill(unfinished, state.unfinishedNights.slice(-1).map(wayBack));
    unfinished.hidden = !unfinished.firstChild;
    fill(nav, tabLinks(state, Object.keys(TABS), tab.name));
    tab.draw();
    if (body.firstChild !== tab.element) fill(body, tab.element);
  }

  function show(next) {
    [place, opened] = [next, null];
    if (state.season) draw();
  }

  function close() {
    closed = true;
    stop();
  }

  fill(document.getElementById("main"), trouble, unfinished, nav, body);
  return { id: state.id, show, close };
}

const wayBack = (night) =>
  h(
    "section",
    { class: "step", "aria-label": "Night under way" },
    h("div", null, h("h2", null, named(night.name), " is not over"), h("p", null, night.counts && "It joins the table once it is finished.")),
    h("a", { class: "button next", id: "open-night", href: nightAddress(night) }, "Go to it"),
  );
