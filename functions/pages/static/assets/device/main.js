// What the table page asks of the phone itself, and what it tells the players when the phone says no.

import { siteUrl } from "../shared/api.js";
import { keepSpeakerReady } from "../shared/sound.js";
import { keepScreenOn } from "./screen.js";

const hideIf = (id) => (isGranted) => (document.getElementById(id).hidden = isGranted);

keepSpeakerReady(hideIf("sound-advice"));
keepScreenOn(hideIf("screen-advice"));

// Only https pages have service workers, and a private window may refuse one. The page works without.
function registerWorker(triesLeft) {
  const options = { scope: siteUrl("table"), updateViaCache: "all" };
  navigator.serviceWorker?.register(siteUrl("table-worker.js"), options).catch((error) => {
    if (triesLeft) setTimeout(registerWorker, 5000, triesLeft - 1);
    else console.warn(error);
  });
}

registerWorker(5);
