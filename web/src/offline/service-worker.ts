// Keeps one version of the site, whole, so that the app works offline. A new version is fetched
// beside it, and takes over when the user agrees or has closed every tab.

declare const self: ServiceWorkerGlobalScope;

/** Put before this script by `vite.config.ts`. The paths are from the root of the site. */
declare const SITE: { readonly version: string; readonly files: readonly string[] };

const root = self.registration.scope;
// Several copies of the site may lie under one host.
const cachePrefix = `tarneeb-dsl ${root} `;
const cacheName = cachePrefix + SITE.version;
const addresses = new Set(SITE.files.map((path) => root + path));

const isNamedByContent = (address: string) => /^(assets|engine)\//.test(address.slice(root.length));
const isOnDemand = (address: string) => address.startsWith(`${root}engine/hypothesis-`);

async function keepSite(): Promise<void> {
  const cache = await caches.open(cacheName);
  const keep = async (address: string) => {
    const unchanged = isNamedByContent(address) && (await caches.match(address));
    if (unchanged) await cache.put(address, unchanged);
    else if (isOnDemand(address)) return;
    else if (isNamedByContent(address)) await cache.add(address);
    else await cache.add(new Request(address, { cache: "no-cache" }));
  };
  await Promise.all([...addresses].map(keep));
}

async function forgetOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

async function respond(address: string): Promise<Response> {
  const cache = await caches.open(cacheName);
  const kept = await cache.match(address, { ignoreVary: true });
  // Some hosts redirect `index.html`, and a page may not be opened from a redirected response.
  if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  const fetched = await fetch(address);
  if (fetched.ok) cache.put(address, fetched.clone()).catch(() => {});
  return fetched;
}

self.addEventListener("install", (event) => event.waitUntil(keepSite()));
self.addEventListener("activate", (event) => event.waitUntil(forgetOtherVersions()));
self.addEventListener("message", (event) => event.data === "take-over" && self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname === root ? `${root}index.html` : origin + pathname;
  if (event.request.method === "GET" && addresses.has(address)) event.respondWith(respond(address));
});
