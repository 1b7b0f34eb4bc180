// Notifications. Android shows them only through a service worker, so every browser is asked that way.

import { siteUrl } from "../shared/api.js";

let worker = null;
let hasFailed = false;

/** "insecure", "unsupported", or the browser's own "default", "denied" or "granted". */
export function permission() {
  if (!isSecureContext) return "insecure";
  return window.Notification && navigator.serviceWorker && !hasFailed ? Notification.permission : "unsupported";
}

/** A browser asks only in answer to a tap. */
export async function askToNotify() {
  if (permission() === "default") await Notification.requestPermission();
  await prepareToNotify();
}

/** Ahead of the first notification, which may come when the network is at its worst. */
export async function prepareToNotify() {
  if (permission() !== "granted") return;
  worker ??= navigator.serviceWorker.register(siteUrl("team-worker.js"), { scope: siteUrl("team") }).then(
    () => navigator.serviceWorker.ready,
    (error) => {
      // A refusal, as in a private window, is for good. A failed download is tried again next time.
      [worker, hasFailed] = [null, error.name !== "TypeError"];
    },
  );
  return worker;
}

/** It takes the place of the last one with that `tag`. */
export async function notify({ title, body }, tag, vibrate) {
  const registration = await prepareToNotify();
  await registration?.showNotification(title, { body, tag, vibrate, renotify: true, data: location.href });
}
