// Starting a night by ticking who came. A walk-in is typed, and becomes a member.

import { fill, h } from "../../shared/dom.js";
import { entrantWords } from "../../shared/entrants.js";
import { text } from "../forms/fields.js";
import { form } from "../forms/form.js";
import { button, card, hint, row } from "../parts.js";
import { enter } from "../starting.js";
import { checklist, matching } from "./checklist.js";

export default function tonightTab(state) {
  // Ticks are made over half an hour at the door, so they outlast a reload.
  const slot = `spadeboard-ticked-${state.id}`;
  const ticked = new Set(JSON.parse(sessionStorage.getItem(slot)));
  const [list, tally, offer] = [h("div"), h("b", { role: "status" }), h("div")];
  const search = h("input", { type: "search", id: "find-member", autocomplete: "off", oninput: draw, onkeydown });
  const sought = () => search.value.trim();
  const came = () => state.members.filter(({ id }) => ticked.has(id));
  const isNew = () => sought() !== "" && !state.members.some(({ name }) => name.toLowerCase() === sought().toLowerCase());
  let isAdding = false;

  function draw() {
    sessionStorage.setItem(slot, JSON.stringify([...ticked]));
    fill(list, checklist("Who came", matching(state.members, sought()), ticked, nextArrival));
    fill(offer, isNew() && button("Add as a new member", addWalkIn));
    fill(tally, `${came().length} here`);
  }

  function nextArrival() {
    search.value = "";
    draw();
  }

  function tick(members) {
    for (const { id } of members) ticked.add(id);
    nextArrival();
  }

  function untickAll() {
    ticked.clear();
    draw();
  }

  /** Enter never guesses between members, nor makes a new one of half a name. */
  function onkeydown({ key }) {
    if (key !== "Enter" || !sought()) return;
    const found = matching(state.members, sought());
    if (found.length === 1) tick(found);
    if (found.length === 0) addWalkIn();
  }

  async function addWalkIn() {
    if (isAdding) return;
    isAdding = true;
    const reply = await state.attempt("POST", "/members", { members: [{ name: sought() }] });
    isAdding = false;
    if (!reply) return;
    tick(reply.members);
    search.focus();
  }

  async function submit({ name }) {
    if (sought()) throw new Error(`“${sought()}” is typed, but not ticked or added. Do that, or clear the box.`);
    if (!came().length) throw new Error("Tick who came first.");
    const night = await state.api.send("POST", "/nights", { name, members: came().map(({ id }) => id) });
    sessionStorage.removeItem(slot);
    enter("tournament", night);
  }

  const start = form({
    fields: [text("name", "Call it", { empty: "" })],
    values: { name: `Night ${state.season.nights.length + 1}` },
    label: "Start the night",
    submit,
    beside: tally,
  });
  start.classList.add("start");
  const element = card(
    "Who came tonight?",
    h(
      "div",
      { class: "field" },
      h("label", { for: search.id }, `Find a ${entrantWords(state.tournament).one}, or type a walk-in’s name`),
      row(search, offer),
    ),
    list,
    row(button("Tick everyone", () => tick(state.members)), button("Untick everyone", untickAll), hint("Latecomers can join once the night has started.")),
    start,
  );
  element.classList.add("tonight");
  return { element, draw };
}
