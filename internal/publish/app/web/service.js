// The service worker. It keeps the app's files, and answers for every other
// address below the app with a page that the engine makes from the installed packs.

import { MODULE_URL, engine, memoryInUse, mountLibrary } from './engine.js';
import { NAMESPACE, ROOT, installedPacks } from './store.js';

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
const PACKS_PAGE = new URL('index.html', ROOT).href;

/** The home page is kept, so that the app opens at once, and the engine starts while the user types. */
const HOME_PAGE = ROOT.href;
/** The header in which that copy names its packs. */
const MADE_FROM = 'Packs';

/** The files of the folder that are not the app's: the catalog, the packs, a release and exports. */
const HOSTED = /^(downloads|[^/]+\.(json|rfcpack|zst|parquet|epub|zim|tgz)|[^/]+-html\/.*)$/;

/**
 * @param {string} version
 * @param {string[]} files the paths of that version
 */
export function serve(version, files) {
  const cacheName = `${NAMESPACE} ${version}`;
  // A new version waits for the app's next start, or for a page to ask. If it took over while
  // a page loads, Chromium could drop that page's requests, or leave the new version waiting for minutes.
  worker.addEventListener('install', (event) => {
    event.waitUntil(keep(cacheName, version, files));
  });
  worker.addEventListener('activate', (event) => {
    event.waitUntil(dropEarlierVersions(cacheName).then(() => worker.clients.claim()));
  });
  worker.addEventListener('fetch', (event) => {
    const url = new URL(event.request.url);
    const path = url.pathname.slice(ROOT.pathname.length);
    if (event.request.method !== 'GET' || !url.href.startsWith(ROOT.href) || HOSTED.test(path)) return;
    const address = `/${path}${url.search}`;
    if (path === 'packs') event.respondWith(kept(cacheName, PACKS_PAGE));
    else if (files.includes(path)) event.respondWith(kept(cacheName, new URL(path, ROOT).href));
    else event.respondWith(page(cacheName, address).catch(failurePage));
  });
  worker.addEventListener('message', (event) => {
    if (event.data === 'take over') worker.skipWaiting();
    else event.waitUntil(warmUp(cacheName).then(() => event.ports[0]?.postMessage({ version, memory: memoryInUse() })));
  });
}

/**
 * Stores all the files of a version, or fails, and so leaves the earlier version in service.
 * @param {string} cacheName
 * @param {string} version
 * @param {string[]} files
 */
async function keep(cacheName, version, files) {
  const cache = await caches.open(cacheName);
  const results = await Promise.allSettled(files.map(async (path) => {
    const url = new URL(path, ROOT).href;
    const response = await fetch(url, { cache: 'no-cache' });
    if (!response.ok || !response.body) throw new Error(`${path}: status ${response.status}`);
    if (url === `${MODULE_URL}.gzip`) {
      const module = await new Response(response.body.pipeThrough(new DecompressionStream('gzip'))).blob();
      return cache.put(MODULE_URL, new Response(module, { headers: { 'Content-Type': 'application/wasm' } }));
    }
    const body = await response.blob();
    if (url === PACKS_PAGE && !(await body.text()).includes(version)) throw new Error(`${path} is of another version`);
    // A new response, since one that a host redirected may not answer a navigation.
    return cache.put(url, new Response(body, { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } }));
  }));
  const failed = results.find((result) => result.status === 'rejected');
  if (failed) {
    await caches.delete(cacheName);
    throw failed.reason;
  }
}

/**
 * Caches are listed oldest first. A later one is left, since its version may be installing.
 * @param {string} cacheName
 */
async function dropEarlierVersions(cacheName) {
  for (const name of await caches.keys()) {
    if (name === cacheName) return;
    if (name.startsWith(`${NAMESPACE} `)) await caches.delete(name);
  }
}

/**
 * @param {string} cacheName
 * @param {string} url
 */
async function kept(cacheName, url) {
  const stored = await caches.match(url, { cacheName });
  if (stored) return stored;
  const response = await fetch(url); // the browser has deleted the app's files
  return new Response(response.body, response); // new for the same reason as in keep
}

/**
 * @param {string} cacheName
 * @param {string} address
 */
async function page(cacheName, address) {
  const packs = await installedPacks();
  const isHome = address.split('?')[0] === '/';
  if (isHome && packs.length === 0) return kept(cacheName, PACKS_PAGE);
  const home = address === '/' && await caches.match(HOME_PAGE, { cacheName });
  if (home && home.headers.get(MADE_FROM) === idsOf(packs)) return home;
  const { status, headers, body } = await ask(address, packs);
  return new Response(body, { status, headers });
}

/** @param {import('./store.js').Pack[]} packs */
function idsOf(packs) {
  return packs.map((pack) => pack.id).join();
}

/**
 * @param {string} address
 * @param {import('./store.js').Pack[]} packs
 */
async function ask(address, packs) {
  const libraries = packs.map((pack) => ({ title: pack.title || pack.name, path: mountLibrary(pack) }));
  return (await engine()).respond(ROOT.pathname, address, libraries);
}

/** The ids of the packs that have been searched since this worker started, and that search. */
let warm = { ids: '', done: Promise.resolve() };

/** @param {string} cacheName */
async function warmUp(cacheName) {
  const packs = await installedPacks();
  if (idsOf(packs) !== warm.ids) warm = { ids: idsOf(packs), done: prepare(cacheName, packs) };
  return warm.done;
}

/**
 * Searches once, so that the user's first search does not wait for the index and the model to load, and keeps the home page.
 * @param {string} cacheName
 * @param {import('./store.js').Pack[]} packs
 */
async function prepare(cacheName, packs) {
  await ask('/search/results?q=how+is+a+message+sent&limit=1', packs);
  const { status, headers, body } = await ask('/', packs);
  if (status !== 200) return;
  const home = new Response(body, { headers: { ...headers, [MADE_FROM]: idsOf(packs) } });
  await caches.open(cacheName).then((cache) => cache.put(HOME_PAGE, home)).catch(() => {}); // on a full disk, the engine makes it each time
}

/**
 * Stands in where the engine itself cannot answer.
 * @param {Error} error
 */
function failurePage(error) {
  const cause = error.message.replace(/[&<]/g, (sign) => (sign === '&' ? '&amp;' : '&lt;'));
  const markup = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>The app failed</title>
<main><h1>The app failed</h1><p>Cause: ${cause}.</p><p>Try again, or go to <a href="${ROOT.pathname}packs">the packs</a> while you are online.</p></main></html>`;
  return new Response(markup, { status: 500, headers: { 'Content-Type': 'text/html; charset=utf-8' } });
}
