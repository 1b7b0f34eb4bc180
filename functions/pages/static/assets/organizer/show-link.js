// Handing out a link, as a QR code and as text.

import { h, named } from "../shared/dom.js";
import { ask } from "./forms/form.js";
import { remember } from "./keys.js";

/** `code` is the picture's address, if there is one. */
export function showLink(title, link, code) {
  ask(named(title), {
    about: [
      code && h("img", { class: "code", src: code, alt: "The link as a QR code" }),
      h("input", { readonly: true, value: link, "aria-label": "Link", onfocus: ({ target }) => target.select() }),
    ],
    label: "Done",
    cancel: null,
    submit() {},
  });
}

export async function showCode(state, title, link) {
  const { codes } = await state.api.send("POST", "/qr", { links: [link] });
  showLink(title, link, codes[0]);
}

/** For a tournament or a season. */
export function replaceOwnLink(state, then) {
  ask("Replace the organizer's link?", {
    about: "The old one stops working, on every other device.",
    label: "Replace it",
    async submit() {
      const { organizer_token } = await state.api.send("POST", "/token", undefined, { tries: 1 });
      remember(organizer_token, "organizer", state.id);
      state.api.token = organizer_token;
    },
    then,
  });
}
