// The service worker that the team's page shows notifications through. A tap on one brings that page back.

addEventListener("install", () => skipWaiting());

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(url) {
  const open = await clients.matchAll({ type: "window", includeUncontrolled: true });
  await (open.find((page) => page.url === url)?.focus() ?? clients.openWindow(url));
}
