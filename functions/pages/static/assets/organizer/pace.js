// How often the organizer's page looks at the server.

import { lookOnEvents } from "../shared/events.js";
import { paced, poll } from "../shared/polling.js";

const HIDDEN_SECONDS = 60;
// Volunteers, webhooks and the queue's estimates change with no event.
const STREAMING_SECONDS = 10;

const PACE = {
  seconds: paced({ free: 2, paid: 4 }),
  restSeconds: () => (document.hidden ? HIDDEN_SECONDS : 0),
};

export const followTournament = (state, look, report) =>
  lookOnEvents(state.api, look, report, {
    ...PACE,
    spacingSeconds: 1,
    // Sign-ups have no events either.
    quietSeconds: () => (state.followsSignups ? PACE.seconds : STREAMING_SECONDS),
    // A first bid shows that a call has been answered.
    filter: () => ({ bids: Boolean(state.queue) }),
  });

/** A season has no events. */
export const followSeason = (_state, look, report) => poll(look, report, PACE);
