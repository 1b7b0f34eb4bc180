// The service worker that lets the table page load with no network. It leaves the API alone.
//
// The server sends all the page's files as one bundle, so a page never mixes the files of two releases.

const SITE = new URL("./", location).href;
const BUNDLE = `${SITE}table-files.json`;
const CACHE = "spadeboard-table";
const TIMEOUT_MS = 3000;

/** Which bundle each page began with, in case another tab fetches a newer one while it loads. */
const bundles = new Map();

addEventListener("install", (event) => event.waitUntil(download().then(() => skipWaiting())));

addEventListener("fetch", (event) => {
  const address = `/${event.request.url.slice(SITE.length).split(/[?#]/)[0]}`;
  if (address === "/table") {
    // On a slow link the kept bundle serves now, and the download goes on for next time.
    const downloading = download();
    const tooSlow = new Promise((_, giveUp) => setTimeout(giveUp, TIMEOUT_MS));
    const bundle = Promise.race([downloading, tooSlow]).catch(kept);
    event.waitUntil(downloading.catch(() => {}));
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

async function download() {
  const reply = await fetch(BUNDLE, { cache: "no-cache" });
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
