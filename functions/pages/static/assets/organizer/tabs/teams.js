// The roster: checking teams or players in, and changing them.

import { fill, h, named } from "../../shared/dom.js";
import { startCheckIn } from "../door/terms.js";
import { DRAWS } from "../draws.js";
import { changed } from "../forms/edits.js";
import { number, text } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { badge, button, count, grid, hint, row, spoken } from "../parts.js";
import { rosterEntry } from "../roster.js";
import { nightRosterCard } from "../season/night-roster.js";
import { idsInRound } from "../seats.js";

export default function teamsTab(state) {
  const { one, One, Many } = state.words;
  const heading = h("h2");
  const roster = h("div", { class: "stack" });
  const search = h("input", {
    type: "search",
    placeholder: `Find a ${one}`,
    "aria-label": `Find a ${one}`,
    oninput: draw,
  });
  const listing = h(
    "section",
    { class: "card stack" },
    h("div", { class: "row spread" }, heading, search),
    roster,
  );

  const entry = state.may("scorer") && rosterEntry(state);

  function draw() {
    const terms = state.tournament.signup;
    const sought = search.value.trim().toLowerCase();
    const found = state.teams.filter((team) =>
      [team.name, ...team.players].join().toLowerCase().includes(sought),
    );
    if (entry) entry.hidden = state.isOver;
    const started = new Set(state.rounds.filter((round) => round.started_at).flatMap(idsInRound));
    listing.hidden = state.inCharge && !state.teams.length;
    fill(heading, `${count(state.teams.length, one)}, ${state.playing.length} here`);
    fill(
      roster,
      grid(
        Many,
        ["Here", One, ...(state.inCharge ? ["#Change"] : [])],
        found.map((team) => line(state, team, started.has(team.id))),
      ),
      hint(ifNotHere(state)),
      row(
        state.inCharge && !state.rounds.length && !terms && button("Start check-in", () => startCheckIn(state)),
        state.may("scorer") && !terms && h("a", { id: "to-door", href: state.address({ tab: "door" }) }, "Payments, contacts and links"),
      ),
    );
  }

  const members = nightRosterCard(state);
  return { element: h("div", { class: "columns" }, listing, members ? h("div", { class: "stack" }, members, entry) : entry), draw };
}

function ifNotHere({ isCalling, isIndividual }) {
  const fate = isCalling ? "not called to a table" : "left out of the rounds to come";
  return isIndividual
    ? `A player who is not here is ${fate}, until they are checked in.`
    : `A team that is not here is ${fate}, until it is checked in.`;
}

function line(state, team, hasPlayed) {
  const path = `/teams/${team.id}`;
  const about = (verb) => ({ id: `${verb}-${team.id}`, "aria-label": `${verb} ${team.name}` });
  const onchange = async ({ target }) => {
    const absent = !target.checked;
    if (!(await state.attempt("PATCH", path, { absent }))) target.checked = absent;
  };
  const here =
    state.may("scorer") && !state.isOver && ["active", "absent"].includes(team.status)
      ? h("input", { type: "checkbox", checked: team.status === "active", onchange, ...about("Here") })
      : badge(spoken(team.status));
  const notes = [
    ...team.players,
    team.group,
    team.fixed_table && `Table ${team.fixed_table}`,
    team.seed && `Seed ${team.seed}`,
    team.pool && `Pool ${team.pool}${team.pool_by_hand ? ", by hand" : ""}`,
  ].filter(Boolean);
  const name = [
    h("b", null, named(team.name)),
    h(
      "div",
      { class: "muted" },
      notes.map((note, place) => [place > 0 && " · ", named(note)]),
    ),
  ];
  if (!state.inCharge) return [here, name];
  const remove = () =>
    ask(["Delete ", named(team.name), "?"], {
      label: `Delete the ${state.words.one}`,
      look: "danger",
      submit: () => state.send("DELETE", path),
    });
  return [
    here,
    name,
    [
      button("Edit", () => edit(state, team), about("Edit")),
      !hasPlayed && button("Delete", remove, about("Delete")),
    ],
  ];
}

function edit(state, team) {
  const { stages } = state.tournament;
  const started = state.round(state.tournament.current_round)?.stage ?? 0;
  // The box is for a pool chosen by hand, not for the one that the draw gave.
  const before = { ...team, pool: team.pool_by_hand ? team.pool : null };
  const usesSeeds = stages[0].pools || DRAWS[stages[0].draw].isKnockout;
  const { isIndividual, words } = state;
  const forTeams = { when: () => !isIndividual };
  ask(`Edit a ${words.one}`, {
    fields: [
      text("name", isIndividual ? "Name" : "Team name", { wide: true, empty: "" }),
      text("first", "Player 1", forTeams),
      text("second", "Player 2", forTeams),
      text("group", "Group", {
        empty: null,
        hint: isIndividual ? "The draw keeps a group apart, such as a couple." : "The draw keeps a group's teams apart.",
      }),
      number("fixed_table", "Fixed table", { empty: null, hint: `For ${isIndividual ? "someone who" : "a team that"} cannot move.` }),
      number("seed", "Seed", {
        empty: null,
        hint: "1 is best. Blank goes by lot.",
        when: () => Boolean(usesSeeds || team.seed),
      }),
      text("pool", "Pool", {
        empty: null,
        hint: "A letter, such as B. Blank leaves it to the draw.",
        when: () => team.pool_by_hand || stages.slice(started).some(({ pools }) => pools),
      }),
    ],
    values: { ...before, first: team.players[0], second: team.players[1] },
    label: "Save",
    submit({ first, second, ...rest }) {
      const players = isIndividual ? team.players : [first, second].filter(Boolean);
      const after = { ...rest, players, ...(rest.pool && { pool: poolName(rest.pool) }) };
      return state.send("PATCH", `/teams/${team.id}`, changed(before, after));
    },
  });
}

function poolName(typed) {
  const letters = typed.match(/^(?:pool\s+)?([a-z]{1,3})$/i)?.[1];
  if (!letters) throw new Error("Give the pool as a letter: A for the first, B for the second, and so on.");
  return letters.toUpperCase();
}
