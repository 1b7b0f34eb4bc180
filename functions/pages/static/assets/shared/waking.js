// A phone stops a page that is locked or out of sight, timers and all.

/** Call `listener` whenever the page is back in view or back on the network, until `signal` aborts. */
export function onWake(listener, signal) {
  const ifInView = () => document.hidden || listener();
  document.addEventListener("visibilitychange", ifInView, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && ifInView(), { signal });
  addEventListener("online", ifInView, { signal });
}
