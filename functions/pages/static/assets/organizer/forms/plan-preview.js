// What the stages in the form would come to, or why they cannot work. The server works it out.

import { Api } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { entrantWords } from "../../shared/entrants.js";
import { notice } from "../notices.js";
import { hint, isNumbered } from "../parts.js";
import { isSame } from "./edits.js";
import { withItsPlace } from "./faults.js";

const USUAL_TEAMS = 16;
const PAUSE_MS = 250;

/** `read()` gives the settings in `form`, and `entered()` the number of teams so far. */
export function planPreview(form, read, entered) {
  const onkeydown = (event) => event.key === "Enter" && event.preventDefault();
  const teams = h("input", { id: "preview-teams", inputmode: "numeric", autocomplete: "off", onkeydown });
  const label = h("label", { for: teams.id });
  const answer = h("div", { id: "preview", role: "status", class: "stack" });
  const element = h(
    "div",
    { class: "preview stack wide" },
    h("div", { class: "row" }, label, teams),
    answer,
  );
  let asked, timer;

  function refresh() {
    label.textContent = `Preview for this many ${entrantWords(read()).many}`;
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE_MS);
  }

  async function ask() {
    if (!element.closest("details")?.open) return;
    teams.placeholder = entered() > 1 ? entered() : USUAL_TEAMS;
    const { entry, rules, stages } = read();
    const typed = teams.value.trim() || teams.placeholder;
    const question = { entry, rules, stages, teams: /^\d+$/.test(typed) ? Number(typed) : typed };
    if (isSame(question, asked)) return;
    asked = question;
    const reply = await new Api("v1/").send("POST", "preview", question, { tries: 1 }).catch((error) => error);
    if (asked !== question) return;
    fill(answer, reply instanceof Error ? refusal(reply) : plan(reply));
    // With no answer from the server, the next edit or click asks again.
    if (reply instanceof Error && !reply.problem) asked = null;
  }

  function refusal({ problem, message }) {
    const [fault = { message }] = problem?.errors ?? [];
    const words = withItsPlace(form, fault);
    return notice(fault.field === "teams" ? `Number of ${entrantWords(asked).many}: ${words}` : words, "bad");
  }

  // A click may open the fold, or add or remove a stage.
  for (const event of ["input", "click"]) form.addEventListener(event, refresh);
  return { element, refresh };
}

const plan = ({ summary, stages }) => [
  h("b", null, summary),
  hint(stages.map(({ rounds }) => (rounds.every(isNumbered) ? span(rounds) : names(rounds))).join(" · ")),
];

const span = (rounds) => (rounds.length > 1 ? `Rounds ${rounds[0].number} to ${rounds.at(-1).number}` : rounds[0].name);
const names = (rounds) => rounds.map(({ name }) => name).join(" · ");
