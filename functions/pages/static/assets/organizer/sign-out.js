import { ask } from "./forms/form.js";
import { forgetAll } from "./keys.js";
import { button } from "./parts.js";

export const signOut = () =>
  button("Sign out", () =>
    ask("Sign out of this browser?", {
      about: "To come back you will need your link, or the admin key.",
      label: "Sign out",
      submit() {
        forgetAll();
        location.reload();
      },
    }),
  );
