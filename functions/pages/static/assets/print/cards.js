// A card for each table, whose QR code opens that table's page.

import { h } from "../shared/dom.js";
import { inBatches, masthead, twoAcross } from "./parts.js";

const CODES_A_REQUEST = 64;
const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const cards = {
  title: "Table cards",
  advice: "Four to a page. Whoever has a card can score at its table. For spares, ask for more.",
  needsToken: true,
  counted: true,

  async draw(api, tournament, count) {
    const { tables } = await api.get(count ? `/tables?count=${count}` : "/tables");
    if (!tables.length) throw new Error("No tables are drawn yet. Draw first, or say how many cards above.");
    const codes = [];
    for (const links of inBatches(tables.map((table) => table.url), CODES_A_REQUEST)) {
      codes.push(...(await api.send("POST", "/qr", { links })).codes);
    }
    return [
      THIS_COMPUTER.test(new URL(tables[0].url).hostname) && outOfReach(),
      twoAcross(tables.map((table, index) => card(tournament, table, codes[index]))),
    ];
  },
};

const outOfReach = () =>
  h("p", { class: "notice screen-only", role: "alert" },
    "These codes open only on this computer. For phones, start the server with --lan and print them again.",
  );

const card = (tournament, { table, url }, code) =>
  h("article", { class: "piece table-card" },
    masthead(tournament),
    h("h2", null, "Table ", h("span", null, table)),
    h("img", { src: code, alt: `QR code for table ${table}` }),
    h("p", { class: "invitation" }, "Scan to keep score"),
    h("p", { class: "address" }, url),
  );
