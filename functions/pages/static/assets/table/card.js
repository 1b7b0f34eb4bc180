// A card that says what has happened at the table, or what follows.

import { h } from "../shared/dom.js";

export const card = (title, ...content) => h("section", { class: "card stack" }, h("h2", null, title), content);
