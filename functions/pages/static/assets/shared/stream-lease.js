// A browser opens six connections to a host, for all its tabs together, and a stream holds one for good.
// So the tabs share three leases, and a hand always finds a free connection. Web Locks would need https.

import { attempt } from "./storage.js";

const KEYS = [1, 2, 3].map((number) => `spadeboard-stream-${number}`);
// A tab that crashes cannot give its lease back.
const LASTS_MS = 5000;

/** Gives `{ renew(), release() }`, or null if none is free. `renew` says whether it is still this tab's. */
export function takeLease() {
  const holder = String(Math.random());
  const key = attempt(() => KEYS.find((each) => !isHeld(each)));
  const write = () => (localStorage.setItem(key, `${holder} ${Date.now()}`), true);
  // Two tabs may take one lease at the same moment. The one that wrote first finds out when it renews.
  const isOurs = () => read(key).holder === holder;
  if (!key || !attempt(write)) return null;
  return {
    renew: () => attempt(() => isOurs() && write()),
    release: () => attempt(() => isOurs() && localStorage.removeItem(key)),
  };
}

function read(key) {
  const [holder, renewedAt] = (localStorage.getItem(key) ?? "").split(" ");
  return { holder, renewedAt: Number(renewedAt) };
}

// The device's clock may have been put back.
const isHeld = (key) => Math.abs(Date.now() - read(key).renewedAt) < LASTS_MS;
