// Keeping a table up to date: it looks whenever an event concerns it, and otherwise at its own pace.

import { lookOnEvents } from "../../shared/events.js";
import { concernsTable } from "../../shared/following/table-events.js";
import { paceOf } from "./pace.js";

const SPACING_SECONDS = 0.25;

export function followTable(table, connect) {
  function look({ events, missed }) {
    if (missed || events.length) table.doubt();
    return table.sync();
  }
  // With no token, the server prepares each event once for all the tables.
  return lookOnEvents(connect(table.place.tournament), look, (fault) => table.report(fault), {
    ...paceOf(table),
    spacingSeconds: SPACING_SECONDS,
    filter: () => ({ bids: true, table: table.number }),
    concerns: (event) => concernsTable(event, table.number, table.known?.game),
  });
}
