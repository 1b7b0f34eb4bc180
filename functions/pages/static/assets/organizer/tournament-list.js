// Before a tournament is open: asking for the admin key, and listing, creating and importing.

import { Api } from "../shared/api.js";
import { fill, h, link, named } from "../shared/dom.js";
import { backupsCard } from "./backups.js";
import { text } from "./forms/fields.js";
import { form } from "./forms/form.js";
import { settingsForm } from "./forms/settings-form.js";
import { address, adminKey, forgetKey, keep, remember } from "./keys.js";
import { notice } from "./notices.js";
import { badge, card, everyPage, hint, row, setMasthead, spoken } from "./parts.js";
import { seasonCreation, seasonListing, seasonOffer } from "./season/list.js";
import { signOut } from "./sign-out.js";
import { creationCard, enter, importButton } from "./starting.js";

const WRONG_KEY = "That is not the admin key. Check it, and type it exactly as it is written.";
const RETRY_MS = 4000;

const main = document.getElementById("main");

export function showSignIn(refusal) {
  async function submit({ key = "" }) {
    if (!/^[ -~]+$/.test(key)) throw new Error("Type the admin key, exactly as it is written.");
    await new Api("v1/", key).get("tournaments").catch((error) => {
      throw error.status === 401 ? new Error(WRONG_KEY) : error;
    });
    keep(key);
    location.reload();
  }
  setMasthead("Spadeboard");
  fill(
    main,
    card(
      "Welcome",
      refusal && notice(refusal, "bad"),
      hint(
        "Open the link that you were given, or type the admin key. On a laptop, the key is in the file ",
        "admin-key, in the data folder that Spadeboard names as it starts.",
      ),
      form({ fields: [text("key", "Admin key", { secret: true })], label: "Open", submit }),
    ),
  );
}

export async function showLobby() {
  const api = new Api("v1/", adminKey());
  const { hash } = location;
  const isCreating = link().new === "season";
  setMasthead("Spadeboard", isCreating && h("a", { id: "lobby", href: "#" }, "All tournaments"), signOut());
  try {
    const [{ presets }, all, damaged, seasons, damagedSeasons] = await Promise.all([
      api.get("presets"),
      everyPage(api, "tournaments", "tournaments"),
      everyPage(api, "tournaments", "damaged"),
      everyPage(api, "seasons", "seasons"),
      everyPage(api, "seasons", "damaged"),
    ]);
    remember(api.token, "admin");
    if (hash !== location.hash) return;
    const hasSeasons = isCreating || seasons.length + damagedSeasons.length > 0;
    const lists = [
      hasSeasons && seasonListing(api, seasons, damagedSeasons, { isCreating }),
      !isCreating && [listing(api, all.filter(({ season }) => !season), damaged), !hasSeasons && seasonOffer(), backupsCard()],
    ];
    fill(main, h("div", { class: "columns" }, (isCreating ? seasonCreation : creation)(api, presets), h("div", { class: "stack" }, lists)));
  } catch (error) {
    if (error.status === 401) {
      forgetKey(api.token);
      return adminKey() ? showLobby() : showSignIn(WRONG_KEY);
    }
    const trouble = notice(error.message, "bad");
    fill(main, trouble);
    setTimeout(() => trouble.isConnected && showLobby(), RETRY_MS);
  }
}

function creation(api, presets) {
  const formFor = (chosen) =>
    settingsForm({
      label: "Create tournament",
      submit: async (values) => enter("tournament", await api.send("POST", "tournaments", { ...values, preset: chosen() })),
    });
  return creationCard("New tournament", presets, formFor);
}

/** A season's nights are listed in the season, not here. */
function listing(api, tournaments, damaged) {
  const line = ({ id, name, status, created_at }) =>
    h(
      "div",
      null,
      h("a", { href: address({ tournament: id }) }, named(name)),
      row(badge(spoken(status)), h("small", { class: "muted" }, new Date(created_at).toLocaleDateString())),
    );
  return card(
    "Your tournaments",
    damaged.map((id) => notice(`Tournament ${id} is damaged, and cannot be opened. Restore a backup.`, "bad")),
    tournaments.length ? tournaments.map(line).reverse() : hint("None yet."),
    row(importButton("Import a tournament", api, "tournament", "imports")),
  );
}
