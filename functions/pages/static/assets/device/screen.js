// Keeping the screen on. A page on a locked phone cannot sound the buzzer.

import { onWake } from "../shared/waking.js";

/** `report` is told whether the screen is being kept on. Only https pages may ask. */
export function keepScreenOn(report) {
  let isTaken = false;

  async function take() {
    if (isTaken) return;
    isTaken = true;
    try {
      const lock = await navigator.wakeLock.request("screen");
      report(true);
      await new Promise((released) => lock.addEventListener("release", released));
    } catch {
      // This browser has no wake lock, or is saving its battery, or wants a tap first, as Safari does.
    }
    isTaken = false;
    report(false);
  }

  take();
  onWake(take);
  addEventListener("click", take);
}
