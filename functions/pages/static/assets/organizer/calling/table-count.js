// How many tables the hall has: asked once, before the draw, and changed whenever it changes.

import { h } from "../../shared/dom.js";
import { number } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { count } from "../parts.js";

const MOST_TABLES = 1024;
const WITHOUT_WAITS = { seat_seconds: undefined, turn_seconds: undefined, buy_back_seconds: undefined };

/** Each tournament's box, kept so that what is typed outlasts a redraw. */
const boxes = new WeakMap();

/** For the stage being played or about to be, and those after it. A later one that differs on purpose is left alone. */
async function setTables(state, tables) {
  if (tables !== null && !(Number.isInteger(tables) && tables >= 1 && tables <= MOST_TABLES))
    throw new Error("Give the number of tables as a whole number, from 1 to 1,024.");
  const { stages } = state.tournament;
  const first = stages.indexOf(state.stage);
  const follows = (stage, place) => place >= first && stage.tables === state.stage.tables;
  const change = { tables, ...(tables === null && WITHOUT_WAITS) };
  return state.send("PATCH", "", { stages: stages.map((stage, place) => (follows(stage, place) ? { ...stage, ...change } : stage)) });
}

/** `save()` gives the answer to the server, if there is one. */
export function tablesQuestion(state) {
  if (state.stage.tables) return null;
  if (!boxes.has(state)) {
    const onkeydown = ({ key }) => key === "Enter" && document.querySelector(".step .next").click();
    const attributes = { inputmode: "numeric", autocomplete: "off", "aria-describedby": "about-tables", onkeydown };
    boxes.set(state, h("input", { id: "how-many-tables", ...attributes }));
  }
  const box = boxes.get(state);
  const about = [
    "With a number, games are called to the tables as they come free. ",
    `Leave it blank to play round by round, on ${count(state.gamesPerRound, "table")}.`,
  ];
  return {
    element: h(
      "div",
      { class: "table-count" },
      h("label", { for: box.id }, "How many tables?"),
      box,
      h("small", { id: "about-tables" }, about),
    ),
    async save() {
      if (box.value.trim()) await setTables(state, Number(box.value));
      box.value = "";
    },
  };
}

export function changeTables(state) {
  const hint = state.isCalling
    ? "A new table needs its card. A game at a table that you take away is played out."
    : "Games are called to them as they come free. Blank plays round by round, with a table for every game.";
  ask("How many tables are there?", {
    fields: [number("tables", "Tables", { hint, wide: true, empty: null })],
    values: state.stage,
    label: "Save",
    submit({ tables }) {
      if (tables === null && state.isCalling) throw new Error("Type the number of tables.");
      return setTables(state, tables);
    },
  });
}
