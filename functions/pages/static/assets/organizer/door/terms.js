// Setting up sign-up: what players are told, the terms, the form's link, and opening check-in.

import { h } from "../../shared/dom.js";
import { dayAndTime, offersSignup } from "../../shared/signup-words.js";
import { serverNow } from "../../shared/time.js";
import { inLocalTime } from "../clocks.js";
import { allControls } from "../forms/controls.js";
import { changed } from "../forms/edits.js";
import { amount, group, lines, moment, number, text, tick } from "../forms/fields.js";
import { ask } from "../forms/form.js";
import { showRefusal } from "../notices.js";
import { button, card, hint, newTab, row } from "../parts.js";
import { showCode } from "../show-link.js";

const BLANK = { empty: null };

const fieldsFor = ({ isIndividual, words }) => [
  group("info", "What players are told", [
    moment("starts_at", "Starts at", BLANK),
    text("place", "Where", BLANK),
    lines("about", "About", { ...BLANK, wide: true }),
    text("prizes", "Prizes", { ...BLANK, wide: true }),
  ]),
  group("signup", "Places and fees", [
    number("capacity", `Most ${words.many}`, { ...BLANK, hint: "The rest join a waiting list. Blank for no limit." }),
    moment("closes_at", "Sign-up closes at", BLANK),
    amount("fee_cents", `Fee for a ${words.one}`, { empty: 0, hint: !isIndividual && "A single pays half." }),
    text("currency", "Currency", { empty: "USD", hint: "Three letters, such as USD, EUR or GBP." }),
    text("payment_url", "Link to pay at", { ...BLANK, wide: true, hint: "Blank if you collect at the door. Spadeboard takes no money itself." }),
    tick("approve", "Approve each sign-up", { wide: true, hint: "No name reaches the scoreboard until you or a scorer have accepted it." }),
  ]),
];

export const toDoor = (state) => (location.hash = state.address({ tab: "door" }));
const setTerms = (state, signup) => state.send("PATCH", "", { signup });

export function setUpSignup(state) {
  const { info, signup } = state.tournament;
  const isOffered = offersSignup(state.tournament);
  const [fields, values] = [fieldsFor(state), { info, signup: { currency: "USD", ...signup } }];
  const shown = allControls(fields, values).read();
  ask(isOffered ? "Sign-up settings" : "Set up sign-up", {
    fields,
    values,
    label: isOffered ? "Save" : "Open sign-up",
    // Only what was edited here, so that another device's changes stand.
    submit(typed) {
      const terms = { ...typed.signup, currency: typed.signup.currency.toUpperCase() };
      return state.send("PATCH", "", { info: changed(shown.info, typed.info), signup: { has_form: true, ...changed(shown.signup, terms) } });
    },
    then: () => toDoor(state),
  });
}

export function startCheckIn(state) {
  const { one } = state.words;
  const onPhones = offersSignup(state.tournament) ? " Those who signed up can check in on their own phones." : "";
  ask("Start check-in", {
    about: `From now on, a ${one} is left out of the draw until checked in.${onPhones}`,
    label: "Start check-in",
    submit: () => setTerms(state, { check_in_open: true, ...(!state.tournament.signup && { has_form: false }) }),
    then: () => toDoor(state),
  });
}

export function stopCheckIn(state) {
  ask("Stop check-in?", {
    about: "Players can no longer check themselves in. Those who are not checked in stay out of the draw, until you check them in.",
    fields: [tick("isUndoing", "Check-in was started too soon: put back those it left out", { wide: true })],
    label: "Stop check-in",
    submit: ({ isUndoing }) => (isUndoing ? state.send("DELETE", "/check-in") : setTerms(state, { check_in_open: false })),
  });
}

/** For the Links tab, which is where a tournament with no sign-up is offered one. */
export const signupOffer = (state) =>
  card(
    "Sign-up",
    hint("Players enter themselves, by a link or a poster. You check them in and count the fees at the door."),
    row(offersSignup(state.tournament) ? button("Go to the door", () => toDoor(state)) : button("Set up sign-up", () => setUpSignup(state))),
  );

/** `url` is the form's. */
export function signupCard(state, url) {
  const { signup } = state.tournament;
  if (!offersSignup(state.tournament)) return state.inCharge && signupOffer(state);
  const isClosed = state.isOver || Date.parse(signup.closes_at) <= serverNow();
  const share = (link) => showCode(state, "Sign up", link).catch(showRefusal);
  const closeAt = (closes_at) => state.press("PATCH", "", { signup: { closes_at } });
  const closes = signup.closes_at && dayAndTime(signup.closes_at);
  const replace = () =>
    ask("Replace the sign-up link?", {
      about: "The old link and its posters stop working. Those who have signed up keep their own links.",
      label: "Replace it",
      submit: () => state.send("POST", "/signups/token"),
    });
  return card(
    "Sign-up",
    h("p", null, isClosed ? "Sign-up is closed. You can still add walk-ins." : `Sign-up is open${closes ? ` until ${closes}` : ""}.`),
    row(
      newTab("Sign-up poster", state.printout("signup"), "primary"),
      button("Share the sign-up link", () => share(url)),
      state.inCharge && [
        button("Sign-up settings", () => setUpSignup(state)),
        !state.isOver && (isClosed ? button("Reopen sign-up", () => closeAt(null)) : button("Close sign-up", () => closeAt(inLocalTime(serverNow())))),
        button("Replace the sign-up link", replace),
      ],
    ),
  );
}
