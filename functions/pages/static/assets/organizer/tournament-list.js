// Before a tournament is open: asking for the admin key, and listing, creating and importing.

import { Api } from "../shared/api.js";
import { fill, h, link, named } from "../shared/dom.js";
import { control } from "./forms/controls.js";
import { choice, file, text } from "./forms/fields.js";
import { ask, form } from "./forms/form.js";
import { address, adminKey, forget, keep } from "./keys.js";
import { notice } from "./notices.js";
import { badge, button, card, everyPage, hint, row, setMasthead, spoken } from "./parts.js";
import { NAME, SETTINGS } from "./forms/setting-fields.js";

const main = document.getElementById("main");

export function showDoor(refusal) {
  async function submit({ key = "" }) {
    if (!/^[ -~]+$/.test(key)) throw new Error("Type the admin key, exactly as it is written.");
    await new Api("v1/", key).get("tournaments");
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
        "admin-key, in the folder spadeboard-data.",
      ),
      form({ fields: [text("key", "Admin key", { secret: true })], label: "Open", submit }),
    ),
  );
}

export async function showLobby() {
  const api = new Api("v1/", adminKey());
  setMasthead("Spadeboard");
  try {
    const [{ presets }, all] = await Promise.all([
      api.get("presets"),
      everyPage(api, "tournaments", "tournaments"),
    ]);
    if (!link().tournament)
      fill(main, h("div", { class: "columns" }, creation(api, presets), listing(api, all)));
  } catch (error) {
    if (error.status !== 401)
      return fill(main, notice(error.message, "bad"), row(button("Try again", showLobby)));
    forget();
    showDoor("That admin key is not this server's.");
  }
}

function enter({ id, organizer_token }) {
  keep(organizer_token, id);
  location.hash = address({ tournament: id });
}

function creation(api, presets) {
  const picker = control(
    choice(
      "preset",
      "Start from",
      presets.map((each) => [each, spoken(each.name)]),
    ),
  );
  const body = h("div", { class: "stack" });
  const submit = async (values) =>
    enter(await api.send("POST", "tournaments", { ...values, preset: picker.read().name }));
  const follow = () => {
    const values = { ...picker.read(), name: body.querySelector("form")?.read().name };
    fill(
      body,
      hint(values.description),
      form({ fields: [{ ...NAME, wide: true }, ...SETTINGS], values, label: "Create tournament", submit }),
    );
  };
  picker.element.addEventListener("change", follow);
  follow();
  return card("New tournament", picker.element, body);
}

function listing(api, tournaments) {
  const line = ({ id, name, status, created_at }) =>
    h(
      "div",
      null,
      h("a", { href: address({ tournament: id }) }, named(name)),
      row(badge(spoken(status)), h("small", { class: "muted" }, new Date(created_at).toLocaleDateString())),
    );
  const bringIn = () =>
    ask("Import a tournament", {
      fields: [file("body", "Exported file", { wide: true })],
      label: "Import",
      submit: ({ body }) => api.send("POST", "imports", body, { patience: 60_000 }),
      then: enter,
    });
  return card(
    "Your tournaments",
    tournaments.length ? tournaments.map(line).reverse() : hint("None yet."),
    row(button("Import a tournament", bringIn)),
  );
}
