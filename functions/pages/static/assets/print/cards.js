// A card for each table, whose QR code opens that table's page.

import { h } from "../shared/dom.js";
import { masthead, qrCodes, twoAcross, warnIfOutOfReach } from "./parts.js";

export const cards = {
  title: "Table cards",
  advice: "Four to a page, for every table in use. Whoever has a card can score there. For spares, ask for more.",
  needsToken: true,
  counted: true,

  async draw(api, tournament, count) {
    const wanted = count ?? (await api.get("/tables")).tables.length;
    if (!wanted) throw new Error("No tables are drawn yet. Draw first, or say how many cards above.");
    const { tables } = await api.get(`/tables?at_least=${wanted}`);
    const codes = await qrCodes(api, tables.map((table) => table.url));
    // So that the organizer's page can say when these cards stop working.
    const printed = { url: new URL(tables[0].url).origin };
    this.onprint = () => api.send("PUT", "/network/cards", printed).catch(() => {});
    return [
      warnIfOutOfReach(tables[0].url),
      twoAcross(tables.map((table, index) => card(tournament, table, codes[index]))),
    ];
  },
};

const card = (tournament, { table, url }, code) =>
  h("article", { class: "piece table-card" },
    masthead(tournament),
    h("h2", null, "Table ", h("span", null, table)),
    h("img", { src: code, alt: `QR code for table ${table}` }),
    h("p", { class: "invitation" }, "Scan to keep score"),
    h("p", { class: "address" }, url),
  );
