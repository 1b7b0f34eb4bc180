// The dialog that shows what a roster would enter, or why it is refused, with the ways to put that right.

import { fill, h, named } from "../../shared/dom.js";
import { entrantWords, isIndividual } from "../../shared/entrants.js";
import { money } from "../../shared/money.js";
import { form } from "../forms/form.js";
import { notice } from "../notices.js";
import { button, count, grid, hint, row } from "../parts.js";
import { choiceControls } from "./choices.js";
import { isPasted } from "./typed.js";

// The warnings that a choice of column, row, sheet or encoding can settle.
const ABOUT_CHOICES = /_(guessed|unread|unused|missing)$/;

/** `then` is called once the teams are entered. */
export function showPreview(state, first, then) {
  const { tournament } = state;
  const { one, many } = entrantWords(tournament);
  const title = `Check the ${many}`;
  const opener = document.activeElement;
  const [result, controls, ending] = [0, 1, 2].map(() => h("div", { class: "stack" }));
  const fold = h("details", null, h("summary", null, "Choose the columns"), controls);
  const onclose = () => {
    dialog.remove();
    opener?.focus();
  };
  const content = h("div", { class: "stack" }, h("h2", null, title), result, fold, ending);
  const dialog = h("dialog", { onclose, "aria-label": title }, content);
  const cancel = button("Cancel", () => dialog.close());
  let shown, awaited;

  function draw(reading, failure) {
    shown = reading;
    const { found, problem, outline } = reading;
    const submit = async () => {
      await reading.enter();
      dialog.close();
      then();
    };
    fill(
      result,
      failure && notice(failure.message, "bad"),
      found ? findings(reading, change, tournament) : refusal(reading, change),
      leftOut(reading, change),
    );
    const scrolled = controls.querySelector(".scrolls")?.scrollTop ?? 0;
    fill(controls, choiceControls(reading, change, tournament));
    controls.querySelector(".scrolls")?.scrollTo(0, scrolled);
    fold.hidden = !outline && problem.code !== "unreadable" && !reading.choices.encoding;
    fold.open ||= found ? found.warnings.some(({ code }) => ABOUT_CHOICES.test(code)) : true;
    const singles = keepsSingles(reading) && found?.singles?.length;
    const label = found?.teams.length
      ? `Enter ${count(found.teams.length, one)}`
      : singles && `Keep ${count(singles, "single")}`;
    fill(ending, label ? form({ label, submit, beside: cancel }) : row(cancel));
  }

  /** Nothing can be entered until the latest choice has been answered. */
  async function change(promise) {
    awaited = promise;
    fill(ending, row(cancel, hint("Reading…")));
    const answer = await promise.then(
      (reading) => [reading],
      (failure) => [shown, failure],
    );
    if (awaited === promise) draw(...answer);
  }

  draw(first);
  document.body.append(dialog);
  dialog.showModal();
}

/** A tournament with sign-up has a door, where people with no partner can be paired later. */
const keepsSingles = ({ state }) => state.rosterKey === "teams" && Boolean(state.tournament.signup);

function findings(reading, change, tournament) {
  const { found, source, choices } = reading;
  const { teams, singles = [], warnings, columns, paid_cents: paid } = found;
  const list = (names) => names.map((name, place) => [place > 0 && ", ", named(name)]);
  const { one, many, One } = entrantWords(tournament);
  const cells = [
    [One, ({ name }) => named(name)],
    !isIndividual(tournament) && ["Players", ({ players }) => list(players)],
    isIndividual(tournament) && teams.some(({ group }) => group) && ["Group", ({ group }) => named(group)],
    teams.some(({ seed }) => seed) && ["#Seed", ({ seed }) => seed],
    columns.paid.length > 0 && ["#Paid", ({ id }) => money(paid[id] ?? 0, tournament.signup?.currency)],
  ].filter(Boolean);
  const keptPrivate = [...columns.contact, ...columns.paid];
  const isPlainlyTyped = source.typed && !isPasted(source.typed);
  const pair = ({ target }) => change(reading.choosing({ pair_singles: target.checked || null }));
  return [
    warnings.map(({ detail }) => notice(detail)),
    !columns.header_row &&
      !isPlainlyTyped &&
      notice(`No row is read as headings. Check that each row below is a ${one}.`),
    singles.length > 0 &&
      notice([
        `With no partner, so ${keepsSingles(reading) ? "kept for pairing at the door" : "not entered"}: `,
        list(singles.map(({ name }) => name)),
      ]),
    (singles.length > 1 || choices.pair_singles) &&
      h(
        "div",
        { class: "field tick" },
        h("label", { for: "roster-pair" }, "Pair people who have no partner"),
        h("input", { type: "checkbox", id: "roster-pair", checked: choices.pair_singles, onchange: pair }),
      ),
    teams.length
      ? grid(
          `New ${many}`,
          cells.map(([heading]) => heading),
          teams.map((team) => cells.map(([, cell]) => cell(team))),
        )
      : hint(`There is no new ${one} to enter.`),
    columns.header_row > 0 &&
      hint("Columns read: ", list([columns.team, columns.players].flat(3).filter(Boolean))),
    keptPrivate.length > 0 && hint("Kept for the door, and never shown to the public: ", list(keptPrivate)),
  ];
}

function refusal(reading, change) {
  const { errors: [fault] = [], detail, rows = [] } = reading.problem;
  const isPlaced = fault && /^rows? /.test(fault.field);
  const words = isPlaced ? `R${fault.field.slice(1)}: ${fault.message}` : (fault?.message ?? detail);
  const leaveOut = (number) =>
    button(`Leave out row ${number}`, () =>
      change(reading.choosing({ skip_rows: [...(reading.choices.skip_rows ?? []), number] })),
    );
  return [
    h("div", { role: "alert" }, notice(words, "bad")),
    rows.length > 0 && row(rows.slice(0, 6).map(leaveOut)),
  ];
}

function leftOut(reading, change) {
  const rows = reading.choices.skip_rows;
  const putBack = () => change(reading.choosing({ skip_rows: null }));
  return rows && row(hint(`Rows that you left out: ${rows.join(", ")}.`), button("Put them back", putBack));
}
