// The service worker that lets the table page load with no network. It leaves the API alone.
//
// The server sends all the page's files as one bundle, so a page never mixes the files of two releases.

const SITE = new URL("./", location).href;
const BUNDLE = `${SITE}table-files.json`;
const CACHE = "spadeboard-table";
const PATIENCE_MS = 3000;

/** Which bundle each page began with, in case another tab fetches a newer one while it loads. */
const bundles = new Map();

addEventListener("install", (event) => event.waitUntil(download().then(() => skipWaiting())));

addEventListener("fetch", (event) => {
  const address = `/${event.request.url.slice(SITE.length).split(/[?#]/)[0]}`;
  if (address === "/table") {
    const bundle = download(PATIENCE_MS).catch(kept);
    if (event.resultingClientId) bundles.set(event.resultingClientId, bundle);
    event.respondWith(answer(event.request, address, bundle));
  } else if (address.startsWith("/assets/")) {
    event.respondWith(answer(event.request, address, bundles.get(event.clientId) ?? kept()));
  }
});

async function answer(request, address, bundle) {
  const file = (await bundle)[address];
  return file ? new Response(file.text, { headers: file.headers }) : fetch(request);
}

async function download(patience) {
  const giveUp = new AbortController();
  if (patience) setTimeout(() => giveUp.abort(), patience);
  const reply = await fetch(BUNDLE, { cache: "no-cache", signal: giveUp.signal });
  if (!reply.ok && reply.status !== 404) throw new Error(`${BUNDLE} answered ${reply.status}.`);
  // A server put back to a release without the bundle serves its own files.
  const bundle = reply.ok ? await reply.json() : {};
  await keep(bundle).catch(console.warn);
  return bundle;
}

async function keep(bundle) {
  const cache = await caches.open(CACHE);
  await cache.put(BUNDLE, new Response(JSON.stringify(bundle)));
}

function kept() {
  return caches.match(BUNDLE, { cacheName: CACHE }).then((reply) => reply?.json() ?? {}, () => ({}));
}
