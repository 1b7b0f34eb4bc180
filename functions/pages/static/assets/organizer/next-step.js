// Where the day stands, the clock, and the one thing to do next.

import { h, named } from "../shared/dom.js";
import { offersSignup } from "../shared/signup-words.js";
import { notBoughtBackNotice } from "./buy-back.js";
import { callingStep } from "./calling/step.js";
import { tablesQuestion } from "./calling/table-count.js";
import { bigClock } from "./clocks.js";
import { unsettledNotice } from "./cut.js";
import { changesOf } from "./door/changes.js";
import { leftOutNotice } from "./door/left-out.js";
import { setUpSignup, startCheckIn } from "./door/terms.js";
import { DRAWS } from "./draws.js";
import { minutes, tick } from "./forms/fields.js";
import { ask } from "./forms/form.js";
import { notice, showRefusal } from "./notices.js";
import { pairByHand } from "./pairing.js";
import { unsavedNotice } from "./paper-rows.js";
import { button, count, newTab, row } from "./parts.js";
import { hiddenNotice, isHiding, revealButton } from "./reveal.js";
import { isUnconfirmed } from "./tiles.js";

const NEXT = { class: "next" };
const MOST_NAMED = 4;

export function nextStep(state) {
  const { title, about, question, clock, actions } = stepOf(state);
  return [
    clock,
    h("div", null, h("h2", null, title), state.inCharge && [h("p", null, about), question, leftOutNotice(state)], calls(state), hiddenNotice(state)),
    state.inCharge && row(revealButton(state), actions, checkInOffer(state)),
  ];
}

function checkInOffer(state) {
  const { signup, current_round } = state.tournament;
  const isDue = offersSignup(state.tournament) && !signup.check_in_open && !current_round && state.door?.totals.accepted > 0;
  return isDue && button("Start check-in", () => startCheckIn(state), { id: "step-check-in" });
}

function stepOf(state) {
  if (state.isOver) return finished(state);
  if (state.isCalling) return callingStep(state);
  const round = state.round(state.tournament.current_round);
  if (round && round.status !== "closed") return underWay(state, round);
  return between(state, (round?.number ?? 0) + 1, round?.break_ends_at);
}

/** In the heading, so that a call shows on every tab and to every volunteer. */
function calls(state) {
  const rounds = state.rounds.filter((round) => round.called || round.number === state.tournament.current_round);
  const tables = rounds.flatMap(({ games }) => games.filter((game) => game.called_at).map((game) => game.at_table)).filter(Boolean);
  return tables.length > 0 && notice(`Calling the director: table ${tables.slice(0, 10).join(", ")}.`);
}

const champions = ({ winners, words }) => [
  winners.length > 1 ? ". Joint champions: " : ". Champion: ",
  winners.length > MOST_NAMED
    ? count(winners.length, words.one)
    : winners.map(({ name }, place) => [place > 0 && ", ", named(name)]),
];

const finished = (state) => ({
  title: ["The tournament is over", state.winners.length > 0 && !isHiding(state) && champions(state)],
  about: "Corrections and rulings still count.",
  actions: newTab("Print final standings", state.printout("standings"), isHiding(state) ? "" : "next"),
});

const titled = ({ number, name }) => (name.toLowerCase().endsWith(`round ${number}`) ? name : `Round ${number} (${name})`);

const beforeRound = (state, round) =>
  round.number === 1
    ? { title: `Step 3 of 3: seat the ${state.words.many}, and start`, about: "Put a card on each table. Players scan it to keep score." }
    : {
        title: `${titled(round)} is next`,
        about: `${state.ties.length ? "Settle the cut below, then start" : "Start"} when the ${state.words.many} are seated.`,
      };

function beforeCalledStage({ stage, ties, tournament }, { number }) {
  const then = `Once you start, games are called to ${count(stage.tables, "table")} by themselves.`;
  if (number === 1) return { title: "Step 3 of 3: put out the cards, and start", about: `Players scan a table’s card to keep score. ${then}` };
  return {
    title: `Stage ${tournament.stages.indexOf(stage) + 1} (${DRAWS[stage.draw].label}) is next`,
    about: [ties.length > 0 && "Settle the cut below first. ", then],
  };
}

function sittingOut({ isIndividual, playing }) {
  const spare = playing.length % 4;
  return isIndividual && spare ? `, with ${spare} sitting out each round` : "";
}

function signingUp(state) {
  if (state.tournament.signup.check_in_open)
    return { title: `Step 1 of 3: check the ${state.words.many} in`, about: "Check each in on the Door tab, as they arrive." };
  return {
    title: `Step 1 of 3: let the ${state.words.many} sign up`,
    about: "Put up the poster, or share the link on the Door tab.",
    actions: newTab("Print the poster", state.printout("signup"), "next"),
  };
}

function between(state, number, breakEnds) {
  const toTables = (reply) => reply && (location.hash = state.address({ tab: "tables" }));
  const isCalled = Boolean(state.stage.tables);
  const { isOpenPlay } = DRAWS[state.stage.draw];
  const start = () => {
    const about = [changesOf(state).warning(), leftOutNotice(state), unsavedNotice(state), unsettledNotice(state), notBoughtBackNotice(state)];
    const request = ["POST", `/rounds/${number}/start`];
    if (!about.some(Boolean)) return state.press(...request).then(toTables);
    const [title, label] = isCalled ? ["Start play?", "Call the first games"] : [`Start round ${number}?`, "Start the round"];
    ask(title, { about, label, submit: () => state.send(...request), then: toTables });
  };
  const early = number > 1 && button("Finish early", () => finishEarly(state));
  const clock = breakEnds && bigClock(breakEnds);
  if (!isCalled && state.round(number)?.games.length === 0 && state.mayBuyBack.length > 0)
    return {
      clock,
      title: "Waiting for a buy-back",
      about: "There is another game only if a team below buys back.",
      actions: button("Finish with no buy-back", () => finishWithNoBuyBack(state, number), NEXT),
    };
  // Open play has nothing to draw.
  if (state.round(number) || (isOpenPlay && state.gamesPerRound > 0)) {
    const isFixed =
      isOpenPlay ||
      (state.isKnockout(number) && state.isKnockout(number - 1)) ||
      state.tournament.stages.every((stage) => DRAWS[stage.draw]?.isByHand);
    const again = () =>
      ask("Draw again?", {
        about: "Every round that has not started gets new games, so printed schedules will be wrong.",
        label: "Draw again",
        submit: () => state.send("POST", "/draw"),
      });
    return {
      clock,
      ...(isCalled ? beforeCalledStage : beforeRound)(state, state.round(number) ?? { number }),
      actions: [
        button(isCalled ? "Start play" : `Start round ${number}`, start, NEXT),
        number === 1 && newTab("Print table cards", state.printout("cards")),
        !isFixed && button("Draw again", again),
        early,
      ],
    };
  }
  const isGathering = offersSignup(state.tournament) || state.tournament.signup?.check_in_open;
  if (number === 1 && !state.gamesPerRound && isGathering) return signingUp(state);
  if (number === 1 && !state.gamesPerRound) {
    const toTeams = () => {
      const box = document.querySelector("textarea");
      if (box) box.focus();
      else location.hash = state.address({ tab: "teams" });
    };
    return {
      title: `Step 1 of 3: enter the ${state.words.many}`,
      about: ["Type them, paste them, or upload a spreadsheet.", state.isIndividual && " A game needs four."],
      actions: [button(`Enter the ${state.words.many}`, toTeams, NEXT), button("Let players sign up", () => setUpSignup(state))],
    };
  }
  const byHand = state.tournament.stages.map((stage) => Boolean(DRAWS[stage.draw]?.isByHand));
  const mustPair = number === 1 ? byHand[0] : byHand.every(Boolean);
  const question = number === 1 ? tablesQuestion(state) : null;
  const answered = (then) => () => Promise.resolve(question?.save()).then(then, showRefusal);
  const draw = answered(() => state.press("POST", "/draw").then(toTables));
  return {
    clock,
    title: number > 1 ? `Round ${number} is not drawn` : "Step 2 of 3: draw who plays whom",
    about: `${count(state.playing.length, state.words.one)} will play${number === 1 ? sittingOut(state) : ""}. Latecomers can still join.`,
    question: question?.element,
    actions: [
      !mustPair && button("Draw the tables", draw, NEXT),
      byHand.includes(true) &&
        button(`Pair round ${number}`, answered(() => pairByHand(state, number)), mustPair && NEXT),
      early,
    ],
  };
}

function underWay(state, round) {
  const path = `/rounds/${round.number}`;
  const left = round.games.filter((game) => game.status !== "final").length;
  const [paused, expired] = [round.status === "paused", round.status === "expired"];
  const timed = Boolean(round.ends_at) || round.paused_seconds_left != null;
  const extend = () =>
    ask("Change the time", {
      fields: [minutes("seconds", "Minutes to add", { signed: true, hint: "A minus takes time off." })],
      values: { seconds: 300 },
      label: "Change the clock",
      submit: (body) => state.send("POST", `${path}/extend`, body),
    });
  return {
    clock: timed && bigClock(round.ends_at, round.paused_seconds_left),
    title: `${titled(round)}${paused ? " is paused" : expired ? ": time is up" : " is under way"}`,
    about: [
      left ? `${left} of ${count(round.games.length, "table")} still playing. ` : "Every game is final. ",
      ending(state, round),
    ],
    actions: [
      paused && button("Resume", () => state.press("POST", `${path}/resume`), { ...NEXT, id: "pause" }),
      !paused && !expired && button("Pause", () => state.press("POST", `${path}/pause`), { id: "pause" }),
      timed && button("Add time", extend),
      button(
        `Close round ${round.number}`,
        () => close(state, round, left),
        !paused && (expired || !left) && NEXT,
      ),
    ],
  };
}

const isLast = (state, { number }) => number >= state.tournament.last_round;

function ending(state, round) {
  if (isLast(state, round)) return "Closing this round ends the tournament.";
  const matches = state.bracket?.games ?? [];
  const match = matches.find(({ legs }) => legs.some((leg) => leg.round === round.number));
  const isFinal = match && matches.every((each) => each.bracket_round <= match.bracket_round || each.part === "second_final");
  if (!isFinal) return;
  const fewestGames = state.tournament.stages.at(-1).match_by === "total" ? match.best_of : Math.ceil(match.best_of / 2);
  if (!match.winner && match.legs.length < fewestGames) return;
  if (match.part === "final" && match.best_of === 1) return "Closing this round ends the tournament, unless the unbeaten team loses.";
  return "Closing this round ends the tournament, unless another game is needed.";
}

function close(state, round, left) {
  const unfinished = left > 0 && `${count(left, "game")} unfinished. One with no hand would end as a 0–0 tie.`;
  const usualBreak = round.rules.break_seconds;
  const doubtful = round.games.filter(isUnconfirmed).map(({ at_table }) => at_table);
  const unconfirmed =
    doubtful.length > 0 && `Scores that a side has not confirmed count as sent: table ${doubtful.slice(0, 10).join(", ")}${doubtful.length > 10 ? " and more" : ""}.`;
  ask(`Close round ${round.number}`, {
    about: [unsavedNotice(state), [ending(state, round), unfinished, unconfirmed].map((words) => words && notice(words))],
    fields: [
      minutes("break_seconds", "Minutes of break", {
        mayBeZero: true,
        hint: usualBreak ? `Blank for the usual ${+(usualBreak / 60).toFixed(1)}.` : "Blank for no countdown.",
        when: () => !isLast(state, round),
      }),
      ...(left ? [tick("force", "End unfinished games as they stand", { wide: true })] : []),
    ],
    label: "Close the round",
    submit: (body) => state.send("POST", `/rounds/${round.number}/close`, body),
  });
}

/** The server holds a round with no game open for a buy-back. Going through it is not finishing early. */
function finishWithNoBuyBack(state, number) {
  ask("Finish the tournament?", {
    about: notBoughtBackNotice(state),
    label: "Finish the tournament",
    async submit() {
      await state.send("POST", `/rounds/${number}/start`);
      await state.send("POST", `/rounds/${number}/close`);
    },
  });
}

function finishEarly(state) {
  ask("Finish the tournament now?", {
    about: [unsavedNotice(state), "The rounds not started are dropped. This cannot be taken back."],
    label: "Finish the tournament",
    look: "danger",
    submit: () => state.send("POST", "/finish"),
  });
}
