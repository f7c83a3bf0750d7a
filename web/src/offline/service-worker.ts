// Keeps the site's files, so that it works offline.

import { PARTS, type Part } from "./parts";

declare const self: ServiceWorkerGlobalScope;
/** Filled in by `plugins/offline.ts`. A file in `assets/` has its hash in its name. */
declare const FILES: Record<Part, string[]>;

/** On a poor connection, the page that is kept serves better than waiting. */
const PATIENCE_MS = 3000;
const { scope } = self.registration;

const files = FILES;
const address = (file: string) => new URL(file, scope).href;
const known = new Set(Object.values(files).flat().map(address));
const isAsset = (url: string) => url.startsWith(address("assets/"));
const theCache = () => caches.open(`breadbin ${scope}`);

async function keepAssets(part: Part): Promise<void> {
  const cache = await theCache();
  const urls = PARTS.slice(0, PARTS.indexOf(part) + 1).flatMap((each) => files[each].map(address));
  for (const url of urls.filter(isAsset)) {
    if (!(await cache.match(url))) await cache.add(url);
  }
}

/** The pages come last, so that one that is kept never lacks its assets. */
async function install(): Promise<void> {
  await keepAssets("player");
  const pages = [...known].filter((url) => !isAsset(url));
  await (await theCache()).addAll(pages.map((url) => new Request(url, { cache: "no-cache" })));
}

/** No tab of an older version is open any more. */
async function activate(): Promise<void> {
  const cache = await theCache();
  for (const request of await cache.keys()) {
    if (!known.has(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

async function answer(request: Request, url: string): Promise<Response> {
  const kept = await (await theCache()).match(url, { ignoreVary: true });
  if (!kept) return fetch(request);
  if (isAsset(url)) return kept;
  // A host may have redirected it, and a browser takes no such answer for a page.
  const page = new Response(kept.body, kept);
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, page));
  return Promise.race([fetch(request).catch(() => page), late]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("message", (event) => {
  const reply = (isKept: boolean) => () => event.ports[0]?.postMessage(isKept);
  event.waitUntil(keepAssets(event.data as Part).then(reply(true), reply(false)));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  if (event.request.method === "GET" && (known.has(url) || isAsset(url))) {
    event.respondWith(answer(event.request, url));
  }
});
