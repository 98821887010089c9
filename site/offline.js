// The service worker. It keeps one whole build, and the one before it for pages that are still open.
// Drafts are in local storage, which it never touches.

const keeper = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = keeper.registration;
const CACHE = `cardwright ${scope} ${BUILD.folder}`;
const PATIENCE = 3_000;

async function keepAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(BUILD.files.map(async (file) => {
    const kept = await caches.match(file); // a file under one name never changes
    return kept ? cache.put(file, kept) : cache.add(file);
  }));
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(BUILD.folder)) throw new Error("The host is between two builds.");
  await cache.put(scope, new Response(page.body, page)); // a browser refuses a page marked as redirected
  await keeper.skipWaiting();
}

async function tidy() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`cardwright ${scope} `) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await keeper.clients.claim();
}

/** The host's page if all of it comes soon, since that is how a new build arrives. @param {string} address */
async function page(address) {
  const kept = await caches.match(scope, { cacheName: CACHE });
  try {
    // A redirect is handed on for the browser to follow.
    const fresh = await fetch(address, { cache: "no-cache", redirect: "manual", signal: kept && AbortSignal.timeout(PATIENCE) });
    if (fresh.type === "opaqueredirect") return fresh;
    return fresh.ok || !kept ? new Response(await fresh.blob(), fresh) : kept;
  } catch {
    return kept ?? Response.error();
  }
}

keeper.addEventListener("install", (event) => event.waitUntil(keepAll()));
keeper.addEventListener("activate", (event) => event.waitUntil(tidy()));
keeper.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if ([scope, `${scope}index.html`].includes(address)) event.respondWith(page(event.request.url));
  else event.respondWith(caches.match(address).then((kept) => kept ?? fetch(event.request)));
});
