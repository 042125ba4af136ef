// Caches one complete release for offline use.
//
// The page is network-first, so a new release appears at the next load. It refers to its scripts, styles and modules
// by their release directory, which is immutable and cache-first, so two releases never mix.

// scripts/release.sh replaces these two strings.
const RELEASE = "RELEASE";
const FILES = ["FILES"];

const PAGE = "index.html";
/** Occurs in the page of every release (see Trunk.toml), and distinguishes it from another application's. */
const PAGE_SIGNATURE = 'id="clew-loader"';
/** How long to wait for the host before responding from the cache. */
const NETWORK_TIMEOUT_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Cache storage is shared by the origin, which may have other copies of Clew. */
const CACHE_PREFIX = `clew ${scope} `;
const CACHE_NAME = CACHE_PREFIX + RELEASE;

worker.addEventListener("install", (event) => event.waitUntil(precacheRelease().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Each tab posts its release directory when it has started.
worker.addEventListener("message", (event) => {
  if (event.data === `${RELEASE}/`) event.waitUntil(repairCache().then(deleteUnusedCaches));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = getRelativePath(request.url);
  if (request.mode === "navigate") handleNavigation(event, path);
  else if (path.startsWith("release-")) event.respondWith(respondCacheFirst(request));
  else if (FILES.includes(path)) event.respondWith(respondNetworkFirst(fetch(request), path));
});

/**
 * Returns the path of `url` relative to the scope, without its query and fragment.
 * @param {string} url a URL inside the scope
 */
function getRelativePath(url) {
  return url.slice(scope.length).split(/[?#]/)[0];
}

/** @param {string} path relative to the scope */
function isPagePath(path) {
  return path === "" || path === PAGE;
}

/**
 * Responds to a navigation to the page. Any navigation also checks that the host still serves Clew.
 * @param {FetchEvent} event
 * @param {string} path relative to the scope
 */
function handleNavigation(event, path) {
  const pendingPage = fetchPageOrUnregister(isPagePath(path) ? path : PAGE);
  // The check continues after a timeout, so that a slow application is reached at the next load.
  event.waitUntil(pendingPage.catch(() => {}));
  if (!isPagePath(path)) return;
  const pendingResponse = pendingPage.then((page) => page ?? fetch(event.request));
  event.respondWith(respondNetworkFirst(pendingResponse, PAGE));
}

/**
 * Fetches the page without a query, so that a link's parameters are not sent to the host.
 * @param {string} path relative to the scope
 * @returns {Promise<Response | undefined>} the page or a transient error; `undefined` if the host now serves
 *   something else, in which case this worker has unregistered itself and deleted its caches
 */
async function fetchPageOrUnregister(path) {
  // With "no-cors", a redirect to another origin is an opaque response. Otherwise it would look like being offline.
  const response = await fetch(scope + path, { cache: "no-cache", mode: "no-cors" });
  if (isTransientError(response)) return response;
  if (response.ok && (await response.clone().text()).includes(PAGE_SIGNATURE)) return clearRedirectFlag(response);
  await worker.registration.unregister();
  await deleteCaches([CACHE_NAME, ...(await listOtherCaches())]);
  return undefined;
}

/** @param {Response} response */
function isTransientError({ status }) {
  return status >= 500 || status === 408 || status === 429;
}

/**
 * Returns a copy of `response` with `redirected` unset. Some hosts redirect index.html, and browsers reject a
 * redirected response to a navigation.
 * @param {Response} response
 */
async function clearRedirectFlag(response) {
  return new Response(await response.blob(), response);
}

/**
 * Returns the host's response, or the cached `path` after a network error, a transient error or a timeout.
 * @param {Promise<Response>} pendingResponse
 * @param {string} path relative to the scope
 * @returns {Promise<Response>}
 */
async function respondNetworkFirst(pendingResponse, path) {
  const cached = await caches.match(path, { cacheName: CACHE_NAME, ignoreVary: true });
  if (!cached) return pendingResponse;
  return Promise.race([
    pendingResponse.then((response) => (isTransientError(response) ? cached : response)).catch(() => cached),
    new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, cached)),
  ]);
}

/**
 * Searches the caches of all releases before the network, as an open tab may still run an older one.
 * @param {Request} request
 */
async function respondCacheFirst(request) {
  for (const cacheName of [CACHE_NAME, ...(await listOtherCaches())]) {
    const cached = await caches.match(request, { cacheName, ignoreVary: true });
    if (cached) return cached;
  }
  return fetch(request);
}

/** Caches every file in `FILES`, or none. After a failure, the next page load tries again. */
async function precacheRelease() {
  const responses = await Promise.all(FILES.map(fetchFile));
  const html = await responses[FILES.indexOf(PAGE)].clone().text();
  if (!html.includes(RELEASE)) throw new Error(`${PAGE} does not refer to ${RELEASE}: a deployment is in progress.`);
  const cache = await caches.open(CACHE_NAME);
  await Promise.all(FILES.map((path, index) => cache.put(path, responses[index])));
}

/**
 * Fetches `path`, revalidating any copy in the HTTP cache. Rejects unless the status is 2xx.
 * @param {string} path relative to the scope
 */
async function fetchFile(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`GET ${path} returned status ${response.status}.`);
  return clearRedirectFlag(response);
}

/** Caches the release again if a file is missing. Any script on the origin can delete caches or their entries. */
async function repairCache() {
  const responses = await Promise.all(FILES.map((path) => caches.match(path, { cacheName: CACHE_NAME, ignoreVary: true })));
  if (responses.includes(undefined)) await precacheRelease();
}

/** Deletes the caches of other releases, unless another tab or an update in progress may need them. */
async function deleteUnusedCaches() {
  const cacheNames = await listOtherCaches();
  const clients = await worker.clients.matchAll({ includeUncontrolled: true });
  const tabs = clients.filter(({ url }) => url.startsWith(scope) && isPagePath(getRelativePath(url)));
  const isUpdating = worker.registration.installing ?? worker.registration.waiting;
  if (tabs.length === 1 && !isUpdating) await deleteCaches(cacheNames);
}

/** Returns the cache names of this scope's other releases. */
async function listOtherCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
}

/** @param {string[]} cacheNames */
async function deleteCaches(cacheNames) {
  await Promise.all(cacheNames.map((name) => caches.delete(name)));
}
