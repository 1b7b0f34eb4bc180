// Keeping a tournament or a season up to date on the page, with whichever of this browser's keys opens it.

import { fill, h } from "../shared/dom.js";
import { forgetKey, remember, tokenFor } from "./keys.js";
import { notice } from "./notices.js";
import { setMasthead } from "./parts.js";

/** `follow` is from pace.js. `shutOut(words)` is called once no key is left. `trouble` says why a look failed. */
export function watch(state, follow, { shutOut, onNewKey }) {
  const trouble = h("div", { role: "status" });
  let [isStopped, provenToken] = [false, null];

  function report(error) {
    if (isStopped) return;
    if (error?.status === 404) setMasthead("Spadeboard", h("a", { href: "#" }, "All tournaments"));
    const words = error ? `${error.message} What you see may be out of date.` : "";
    if (trouble.textContent !== words) fill(trouble, error && notice(words, "bad"));
  }

  async function look() {
    const { token } = state.api;
    try {
      await state.look();
    } catch (error) {
      if (error.status !== 401) throw error;
      forgetKey(token);
      if (isStopped) return;
      if (tokenFor(state.id)) return changeKey();
      return shutOut("This link no longer works. Ask the organizer for a new one.");
    }
    if (isStopped || token === provenToken || token !== state.api.token) return;
    remember(token, state.me.role, state.id);
    provenToken = token;
  }

  function changeKey() {
    state.api.token = tokenFor(state.id);
    onNewKey?.();
    return look();
  }

  function stop() {
    isStopped = true;
    stopFollowing();
  }

  const stopFollowing = follow(state, look, report);
  return { trouble, report, changeKey, stop };
}
