// The door: who has come and who has paid, for a volunteer with a phone and a queue.

import { fill, h } from "../../shared/dom.js";
import { absorbSecondTap } from "../../shared/double-tap.js";
import { matches, wordsOf } from "../../shared/search.js";
import { changesOf } from "../door/changes.js";
import { addWalkIn } from "../door/dialogs.js";
import { factsOf, line } from "../door/line.js";
import { GROUPS, needsPartner } from "../door/signups.js";
import { pairByLot } from "../door/singles.js";
import { signupCard } from "../door/terms.js";
import { checkInCard, totalsCard } from "../door/totals.js";
import { button, hint } from "../parts.js";

const MOST_SHOWN = 200;
const PHONE = "(max-width: 30rem)";

export default function doorTab(state) {
  const changes = Object.assign(changesOf(state), { onchange: drawList });
  let [group, door] = [GROUPS[0], null];
  // The lines shown, by id. They keep their places until the search or the group changes, so none moves under a finger.
  let lines = new Map();

  const everyone = () => door.signups.map((signup) => changes.laidOver(signup));
  const finder = { type: "search", placeholder: "Find a name", "aria-label": "Find a name", autocomplete: "off", autocorrect: "off" };
  const search = h("input", { ...finder, oninput: listAfresh, onfocus });
  const walkIn = button("Walk-in", () => addWalkIn(state, changes, lines.size ? "" : search.value.trim()));
  const chips = h("div", { class: "chips", role: "group", "aria-label": "Show" });
  const list = h("ul", { "aria-label": "Sign-ups", onclick: absorbSecondTap });
  const below = h("div", { class: "stack" });
  const report = h("div", { class: "report stack", role: "status", onclick: absorbSecondTap });
  const beside = h("div", { class: "stack" });

  /** The next name replaces the last, and a phone's keyboard must not cover what is found. */
  function onfocus() {
    search.select();
    if (matchMedia(PHONE).matches) listing.scrollIntoView();
  }

  function listAfresh() {
    lines = new Map();
    fill(list);
    drawList();
    if (listing.getBoundingClientRect().top < 0) listing.scrollIntoView();
  }

  function choose(chosen) {
    [group, search.value] = [chosen, ""];
    listAfresh();
  }

  function drawList() {
    if (!door) return;
    const [all, words] = [everyone(), wordsOf(search.value)];
    const isSought = ({ name, players, contact }) => matches(words, [name, ...players, contact].join(" "));
    const found = words.length ? all.filter(isSought).sort(GROUPS[0].order) : all.filter(group.holds).sort(group.order);
    const chip = (each) => {
      const size = all.filter(each.holds).length;
      const look = { id: `show-${each.label.replace(" ", "-")}`, "aria-pressed": each === group && !words.length };
      return (size > 0 || each === group) && button(`${each.label} ${size}`, () => choose(each), look);
    };
    const mayDrawLots = state.inCharge && !state.isOver && all.filter(needsPartner).length > 1;
    fill(chips, GROUPS.map(chip), mayDrawLots && button("Pair by lot", () => pairByLot(state, changes, everyone()), { class: "lot" }));
    drawLines(all, found.slice(0, MOST_SHOWN));
    fill(
      below,
      !lines.size && hint(words.length ? "Nobody has that name. Press Walk-in to add them." : "Nobody yet."),
      found.length > MOST_SHOWN && hint(`${found.length - MOST_SHOWN} more. Type a name to find them.`),
    );
    fill(report, changes.report());
  }

  function drawLines(all, found) {
    const byId = new Map(all.map((signup) => [signup.id, signup]));
    const focused = list.contains(document.activeElement) && document.activeElement.id;
    for (const id of new Set([...lines.keys(), ...found.map(({ id }) => id)])) {
      const old = lines.get(id);
      if (!byId.has(id)) {
        old.element.remove();
        lines.delete(id);
        continue;
      }
      const facts = factsOf(state, byId.get(id), all);
      const gist = JSON.stringify(facts);
      if (gist === old?.gist) continue;
      const element = line(state, changes, facts, everyone);
      if (old) old.element.replaceWith(element);
      else list.append(element);
      lines.set(id, { element, gist });
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  function draw(latest) {
    door = latest;
    changes.compareWith(door);
    walkIn.hidden = state.isOver;
    drawList();
    fill(beside, checkInCard(state), totalsCard(state, door), signupCard(state, door.url));
  }

  const finding = h("div", { class: "finding" }, search, walkIn);
  const listing = h("section", { class: "card stack door", "aria-label": "Door" }, finding, chips, list, below, report);
  return { element: h("div", { class: "columns" }, listing, beside), load: () => state.readDoor(), draw };
}
